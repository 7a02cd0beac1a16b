"""`shangyou play`, `solve --play` and `solve --guide`, driven through standard input."""

import io
import random
import re
import shlex
import shutil
from pathlib import Path

import pytest

import shangyou as sy
from cli_support import refusal, text
from shangyou._app.cli import main, sitting
from shangyou._catalogue import LANGUAGES, words_in

PUZZLE = "solve doudizhu KK5543 225543"
ENDING = "solve tractor 'AH KH;5H 3S;TH 4C;4H 6H' --trump S --kitty 'TD 3D'"


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def typing(monkeypatch):
    def run(command, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return text(command)

    return run


def saved(start, *moves, path="start.yaml"):
    sy.Record(start, moves).save(path)
    return f"play --bots greedy --resume {path}"


@pytest.mark.parametrize(
    "game",
    [
        "zhengshangyou",
        "doudizhu",
        "puke",
        "paodekuai",
        "guandan --round",
        "shengji --round",
        "tractor --round",
    ],
)
def test_a_game_is_played_to_its_end_and_saved(typing, game):
    screen = typing(f"play {game} --seed 1 --seat 1 --bots greedy --save g.yaml", *["auto"] * 60)
    record = sy.load_record("g.yaml")
    assert record.start == sy.game(game.split()[0]).deal(1)
    assert f"You score {record.states()[-1].payoffs[1]:+}." in screen
    assert "shangyou review g.yaml" in screen


@pytest.mark.parametrize("game", ["shengji", "tractor"])
def test_a_match_is_played_from_round_to_round_to_its_end(typing, monkeypatch, game):
    monkeypatch.setattr(sitting.Sitting, "keep", lambda self: None)  # saves only at the end
    end = sy.simulate_matches(sy.game(game), 1, "greedy").replay(0)
    late = next(match for match in sy.Record(end).states() if match.rounds == end.rounds - 2)
    screen = typing(f"{saved(late)} --seat {late.dealer}", *["auto"] * 100)
    assert sy.load_record(f"{game}-1.yaml").states()[-1] == end
    assert f"The {('even', 'odd')[end.score.winner]} seats win the match." in screen
    assert screen.count(" is over. The attackers finish") == 2
    assert "passes" not in screen
    assert ("bury 8 cards> " in screen) == (game == "tractor")


def test_dou_dizhu_with_its_auction_keeps_the_tables_seat_numbers(typing):
    start = sy.Match(sy.game("doudizhu"), 1, first=2)
    screen = typing(f"{saved(start)} --seat 2", "4", "3", "undo", "hint", "3分", *["auto"] * 30)
    end = sy.load_record("doudizhu-1.yaml").states()[-1]
    for said in (
        "bid 1 2 3, or Enter to pass> ",
        "Try again: a bid is",
        "Took back 3.",
        "expected payoff",
    ):
        assert said in screen
    assert "Seat 2 is the landlord, for a stake of 3" in screen
    assert "Seat 2: 20 cards (you, landlord)" in screen
    assert f"You score {end.payoffs[2]:+}." in screen
    assert "you (seat 2)" in text("review doudizhu-1.yaml -t 0")


def test_an_evening_with_tribute_is_played_reviewed_and_simulated(typing):
    rules = "zhengshangyou -o tribute=true -o wild=B,R"
    screen = typing(f"play {rules} --deals 3 --seed 1 --bots greedy --save g.yaml", *["auto"] * 150)
    end = sy.load_record("g.yaml").states()[-1]
    assert (end.rounds, screen.count(" pays "), screen.count(" back to seat ")) == (3, 2, 2)
    assert screen.count("Totals: seat 0 ") == 2
    assert "Deal 3 of 3." in screen
    assert f"You score {end.payoffs[0]:+}." in screen
    assert "Round 3" in text("review g.yaml -t 0")
    command = f"simulate {rules} --matches 20 --deals-each 3"
    assert "mean payoff" in text(command)
    assert "after deal" in text(f"{command} --replay 1")


@pytest.mark.parametrize(("lang", "name"), [("en", "casual"), ("zh", "业余")])
def test_a_level_has_a_name_and_is_resumed(typing, lang, name):
    typing("play doudizhu --match --seed 1 --bots level:3 --save g.yaml", "auto", "auto")
    assert name in typing(f"play --resume g.yaml --lang {lang}", "auto")
    assert sy.load_record("g.yaml").names[1] == "bot (level:3)"
    assert "level:8" in refusal(f"play doudizhu --bots level:9 --lang {lang}")


def test_a_match_of_dou_dizhu_is_simulated_and_replayed():
    command = "simulate doudizhu --matches 50 --policy expert -o auction=grab"
    end = sy.simulate_matches(sy.game("doudizhu", auction="grab"), 8, "expert").replay(7)
    assert "landlord share" in text(command)
    assert f"Seat {end.landlord} is the landlord" in text(f"{command} --replay 7")


@pytest.mark.parametrize("game", sy.game_names())
def test_the_screen_is_the_same_wherever_the_hidden_cards_are(typing, game):
    state = sy.game(game).deal(3)
    worlds = [state, *state.view(state.turn).sample(2)]
    assert len(set(worlds)) == 3
    screens = set()
    for world in worlds:
        Path("g.yaml").unlink(missing_ok=True)
        command = f"{saved(world)} --seat {state.turn} --save g.yaml"
        screens.add(typing(command, "moves", "played", "show", "pass", "R R R R"))
    assert len(screens) == 1


def test_naming_and_burying_show_only_the_persons_cards_and_the_bids(typing):
    match = sy.Match(sy.game("tractor"), 1)
    known = set()
    while match.phase != "playing":
        move = match.choice("greedy")
        known |= set(move) if match.phase == "naming" else set()
        match = match.after(move)
    seat = (match.dealer + 1) % 4
    screen = typing(f"play tractor --seed 1 --bots greedy --seat {seat}", *["auto"] * 30)
    before_play = screen[: screen.index(" plays ")]
    assert "buries 8 cards" in before_play
    assert set(re.findall(r"\b\w[SHDC]\b", before_play)) <= known | set(match.hands[seat])


def test_bad_lines_are_explained_and_change_nothing(typing):
    command = saved(sy.game("doudizhu").position(["3345K", "4A", "678"]))
    lines = "AA", "34", "pass", "\x1b[2J[red]", "undo", "hint 3", "save start.yaml", "save no/g", ""
    screen = typing(command, *lines)
    assert screen.count("Try again: ") == len(lines) - 1
    assert "does not hold AA" in screen
    assert "\x1b" not in screen
    assert sy.load_record("doudizhu-1.yaml").moves == ()


def test_low_cards_are_announced_by_the_house_rule(typing):
    for below, announced in [(3, False), (5, True)]:
        game = sy.game("zhengshangyou", players=2, announce_below=below)
        screen = typing(saved(game.position(["3456K", "4789TJA"])), "3")
        assert ("Seat 0 announces: 4 cards left!" in screen) == announced


def test_trumps_are_grouped_and_a_failed_throw_is_told(typing):
    hands = ["AH 9H 9H 2C 3S", "JH JH 3C 4C 5C", "6C 7C 8C 9C TC", "4D 9D 6D 7D 8D"]
    screen = typing(saved(sy.game("tractor").position(hands, trump="S")), "AH 9H 9H")
    assert "  trumps   3S 2C\n  hearts   9H 9H AH\n" in screen
    assert "throws 9H 9H AH, fails, and must lead 9H 9H." in screen
    assert "Seat 1 takes the trick." in screen


def test_a_hint_names_the_best_move(typing):
    screen = typing(saved(sy.game("doudizhu").position(["3K2", "4", "55A"])), "ＨＩＮＴ")
    assert re.search(r"─\nK +\d+\.\d%", screen)


@pytest.mark.parametrize("game", ["doudizhu", "tractor"])
def test_undo_and_resume_give_the_same_game(typing, game):
    command = f"play {game} --seed 5 --seat 2 --bots random --name Mei --save"
    typing(f"{command} straight.yaml", *["auto"] * 4)
    typing(f"{command} broken.yaml", "auto", "auto", "auto", "undo", "quit")
    typing("play --resume broken.yaml", "auto", "auto")
    assert sy.load_record("broken.yaml") == sy.load_record("straight.yaml")
    assert sy.load_record("broken.yaml").names[1:3] == ("bot (random)", "Mei")


def test_a_record_from_elsewhere_is_left_alone(typing):
    command = saved(sy.game("puke").deal(1))
    before = Path("start.yaml").read_bytes()
    typing(command, "auto")
    assert Path("start.yaml").read_bytes() == before
    assert sy.load_record("puke-1.yaml").moves


def test_resuming_keeps_the_comments(typing):
    typing("play doudizhu --seed 1 --bots greedy --save g.yaml", "44")
    path = Path("g.yaml")
    noted = "# Friday\n" + path.read_text().replace("- 0: 44\n", "- 0: 4 4 # too low?\n")
    path.write_text(noted)
    typing("play --resume g.yaml")
    assert path.read_text() == noted
    typing("play --resume g.yaml --name Mei", "auto")
    assert path.read_text().startswith("# Friday\n")
    assert "\n- 0: 44  # too low?\n" in path.read_text()
    typing("play --resume g.yaml", "undo", "undo", "66")
    assert "\n# - 0: 44  # too low?\n- 0: 66\n" in path.read_text()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_word_that_the_help_offers_is_taken(typing, lang):
    said = words_in(lang)
    listed = re.findall(r"^  (\S+)", said["play.help"], re.M)
    named = [
        re.search(r"(?:Type |输入“)(\w+)", said["play.type_help"])[1],
        re.search(r"(?:Type |输入“)(\w+)", said["play.not_saved"])[1],
        re.search(r"(?:or |或者“)(\w+)", said["play.help"])[1],
        re.match(r"\w+", said["play.ask_leave"])[0],
    ]
    manual = (Path(__file__).parents[1] / "docs/playing.md").read_text(encoding="utf-8")
    table = manual[manual.index("## In the terminal") : manual.index("## Pictures")]
    documented = re.findall(r" `([^`\s]+)", "".join(re.findall(r"^\|[^|]*", table, re.M)))
    assert len(listed) == 8 and {*listed} <= {*documented}
    start = sy.game("doudizhu", players=2).position(["35", "4A"])
    for command in {*listed, *named, *documented}:
        screen = typing(f"{saved(start, '3', '4')} --lang {lang}", command)
        assert said["play.try_again"].removesuffix("{message}") not in screen, command


def test_ctrl_c_while_a_bot_thinks_keeps_the_last_move(monkeypatch, capsys):
    def interrupt(*_, seed):
        raise KeyboardInterrupt

    monkeypatch.setattr("sys.stdin", io.StringIO("3\n"))
    monkeypatch.setattr(sy, "choose", interrupt)
    assert main(["play", "doudizhu", "--seed", "1"]) == 130
    assert "shangyou play --resume doudizhu-1.yaml" in capsys.readouterr().out
    assert list(map(str, sy.load_record("doudizhu-1.yaml").moves)) == ["3"]


def test_a_closed_input_ends_the_sitting(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert "--resume puke-1.yaml" in text("play puke --seed 1")


def test_a_game_outlives_its_folder(monkeypatch, tmp_path):
    def lose_the_folder(_):
        shutil.rmtree("gone")
        raise EOFError

    Path("gone").mkdir()
    monkeypatch.setattr("builtins.input", lose_the_folder)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    screen = text("play doudizhu --seed 1 --save gone/g.yaml")
    assert sy.load_record(shlex.split(screen.splitlines()[-1])[-1]).start.hands == (
        sy.game("doudizhu").deal(1).hands
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play", "name a game"),
        ("play doudizhu --seat 3", "from 0 to 2"),
        ("play doudizhu --bots clever", "no policy"),
        ("play tractor --deals 3", "ends by its levels"),
        ("play doudizhu --save taken", "already exists"),
        ("play doudizhu --save no/g.yaml", "No such file"),
        ("play doudizhu --resume taken", "from the file"),
        (f"play doudizhu --name {'x' * 200}", "at most"),
        (f"{PUZZLE} --play --json", "neither"),
    ],
)
def test_bad_flags_are_refused_before_the_deal(command, cause):
    Path("taken").write_text("mine")
    assert cause in refusal(command)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("taken", "mine")]


def test_a_guide_takes_a_partners_real_moves(typing):
    screen = typing(f"{ENDING} --guide", "5H 3S", "TH 4C", "4H 6H")
    assert "seat 2 to play> " in screen and "The attackers finish with" in screen


def test_a_guide_is_for_seat_0_when_the_opponent_leads(typing):
    screen = typing(f"{PUZZLE} --turn 1 --guide", "3")
    assert "Make the moves given for seat 0" in screen and "seat 1 to lead> " in screen


def test_a_lost_position_does_not_list_its_moves():
    shown = text("solve doudizhu 3456 A")
    assert "Every move of seat 0 loses." in shown and "after seat 0 plays" not in shown


def test_bidding_asks_only_when_the_choices_have_changed(typing):
    screen = typing("play tractor --seed 1 --bots greedy", *["pass"] * 12)
    asked = re.findall(r"bid (.*), or Enter to pass> ", screen)
    turns = sy.Record(sy.load_record("tractor-1.yaml").states()[-1]).states()
    offered = sum(match.phase == "naming" and match.turn == 0 for match in turns)
    assert 0 < len(asked) < offered / 2


def test_a_puzzle_rewards_best_play_and_punishes_a_mistake(typing):
    assert "Seat 0 is out, in place 1." in typing(f"{PUZZLE} --play", *["auto"] * 12)
    screen = typing(f"{PUZZLE} --play", "KK", *["auto"] * 12)
    assert "That was a mistake. With best play now: Seat 0 loses." in screen
    assert "Seat 1 is out, in place 1." in screen
    screen = typing(f"{ENDING} --play", "AH", "undo", "AH KH", "auto")
    assert "With best play now: The attackers finish with 30 points." in screen
    assert "\nThe attackers finish with 0 points. The defenders hold, and rise three.\n" in screen


@pytest.mark.parametrize("seed", range(4))
def test_the_guide_wins_against_the_moves_typed_in(typing, seed):
    start = end = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
    typed, chance = [], random.Random(seed)
    while not end.is_over:
        Path("g.yaml").unlink(missing_ok=True)
        typing(f"{PUZZLE} --guide", *typed, "save g.yaml")
        end = start.after(*sy.load_record("g.yaml").moves)
        assert end.turn != 0
        typed += chance.sample(end.legal_moves(), not end.is_over)
    assert end.finish_order == (0,)


def test_a_puzzle_says_how_to_go_on(typing):
    screen = typing(f"{ENDING} --play", "KH", "save g.yaml")
    flags = screen.rpartition("same command: ")[2]
    assert shlex.split(flags)[:4] == ["--seat", "0", "--after", "KH"]
    table = screen[screen.rindex("Level 2") : screen.index("save g.yaml")]
    assert table in typing(f"{ENDING} --play {flags}")


def test_a_limit_never_passes_for_perfect_play(typing):
    screen = typing("solve doudizhu --deal 1 --node-limit 1 --play", "hint", "3")
    assert "before it proved a best move" in screen
    assert "this move is a rule of thumb" in screen
    assert "mistake" not in screen
