"""Each command against the library that it fronts, and the mistakes that people make."""

import pytest

import shangyou as sy
from cli_support import record, refusal, text

HARD = "doudizhu 33345577789TTJQQAAA2 4456688999TJJJA2B 3456678TQQKKKK22R"


def test_no_command_shows_the_help():
    assert all(name in text("") for name in ("moves", "solve", "simulate", "rules"))


def test_moves_of_one_hand_are_its_leads():
    listed = record("moves zhengshangyou 3334567 -o allow=trio")["moves"]
    leads = sy.game("zhengshangyou", allow=["trio"]).leads("3334567")
    assert listed == [{"move": str(move), "pattern": move.pattern} for move in leads]
    assert {"move": "333", "pattern": "trio"} in listed


def test_moves_of_a_position_answer_the_table():
    listed = record("moves doudizhu 5599KK 3A --to-beat 88")["moves"]
    assert [each["move"] for each in listed] == ["99", "KK", "pass"]


def test_moves_after_a_deal_and_some_play():
    state = sy.game("puke").deal(7)
    lead = state.legal_moves()[-1]
    listed = record(f"moves puke --deal 7 --after {lead} --after pass")["moves"]
    expected = state.after(lead, "pass").legal_moves()
    assert [each["move"] for each in listed] == [str(move) for move in expected]


def test_a_narrow_terminal_loses_no_move(monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    hand = "333444555666789TJQKA"
    shown = set(text(f"moves doudizhu {hand}").split())
    assert {str(move) for move in sy.game("doudizhu").leads(hand)} <= shown


@pytest.mark.parametrize(
    "hands", ["KK5543 225543", "'KK5543;225543'", "'k k 5 5 4 3；2,2,5,5,4,3'"]
)
def test_solve_infers_the_players(hands):
    answer = record(f"solve doudizhu {hands}")
    state = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
    assert (answer["options"]["players"], answer["value"], answer["exact"]) == (2, 1, True)
    assert answer["move_values"] == {str(move): won for move, won in sy.move_values(state).items()}
    assert answer["move_values"][answer["best_move"]] == 1
    assert state.after(*answer["line"]).finish_order == (0,)


def test_solve_in_words():
    assert "Seat 0 wins. Best move: 2" in text("solve doudizhu 32 A")
    assert "Seat 1 loses." in text("solve doudizhu 32 A --seat 1")
    assert "Seat 0 can force place 3." in text("solve zhengshangyou 34 A 2 --objective place")


def test_brief_leaves_out_the_moves_and_the_line():
    assert not {"move_values", "line"} & record("solve doudizhu 32 A --brief").keys()
    assert "line" not in text("solve doudizhu 32 A --brief")


def test_a_dash_is_a_seat_that_is_out():
    answer = record("solve zhengshangyou - 3 4 --turn 1 --objective place")
    assert (answer["position"]["finish_order"], answer["value"]) == ([0], 2)


def test_a_finished_game_has_a_verdict_and_no_moves():
    assert text("solve doudizhu 3 4 --after 3 --seat 0").endswith("Seat 0 wins.\n")
    assert text("moves doudizhu 3 4 --after 3") == "0 moves\n"


def test_a_limit_gives_bounds_and_no_guess():
    answer = record(f"solve {HARD} --node-limit 1")
    assert (answer["value"], answer["exact"], answer["bounds"]) == (None, False, [0, 1])
    assert "Unknown" in text(f"solve {HARD} --node-limit 1")


def test_simulate_reports_the_summary_of_the_library():
    answer = record("simulate zhengshangyou -n 2k --policies greedy,random --seed 5")
    summary = sy.simulate(
        sy.game("zhengshangyou", players=2), 2000, ["greedy", "random"], 5
    ).summary
    assert answer["seats"].keys() == summary.rows.keys()
    for name, row in summary.rows.items():
        assert answer["seats"][name] == [
            {"mean": e.mean, "low": e.low, "high": e.high} for e in row
        ]
    shown = text("simulate zhengshangyou -n 2k --policies greedy,random --seed 5")
    assert f"{summary.rows['win_share'][0].mean:.2%}" in shown


@pytest.mark.parametrize("deals", ["1500", "1,500", "1_500", "1.5k", "1.5e3", "0.0015M"])
def test_counts_as_people_write_them(deals):
    assert record(f"simulate doudizhu -n {deals}")["deals"] == 1500


def test_one_deal_is_still_json():
    assert record("simulate doudizhu -n 1")["overall"]["length"]["mean"] > 0


def test_replay_is_that_deal_of_the_run():
    run = sy.simulate(sy.game("puke"), 10, "greedy", seed=3)
    answer = record("simulate puke --policy greedy --seed 3 --replay 9")
    assert (len(answer["moves"]), answer["finish_order"][0]) == (run.length[9], run.winner[9])
    assert answer["payoffs"] == run.payoffs[9].tolist()
    assert f"order: {run.winner[9]}" in text("simulate puke --policy greedy --seed 3 --replay 9")


def test_rules_lists_the_games():
    assert record("rules")["games"] == list(sy.game_names())
    assert all(name in text("rules") for name in sy.game_names())


@pytest.mark.parametrize("name", sy.game_names())
def test_every_option_can_be_typed(name):
    defaults = record(f"rules {name}")["options"]
    assert all(option in text(f"rules {name}") for option in defaults)
    for option, value in defaults.items():
        typed = ",".join(value) if isinstance(value, list) else value
        assert record(f"rules {name} -o {option}={typed}")["options"] == defaults


def test_options_take_the_type_of_their_default():
    answer = record(
        "rules zhengshangyou -p 4 -o chain_top=2 -o pass-locks=yes -o min_straight=4"
        " -o allow=trio -o allow=rocket -o ban=bomb,pair"
    )
    expected = {"players": 4, "chain_top": "2", "pass_locks": True, "min_straight": 4}
    assert expected.items() <= answer["options"].items()
    patterns = {"single", "trio", "trio_single", "straight", "pair_chain", "rocket"}
    assert answer["patterns"].keys() == patterns


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("slove", "slove"),
        ("solve", "name a game"),
        ("solve KK5543 225543", "doudizhu"),
        ("solve doudizhu KK5543", "every seat"),
        ("solve doudizhu '34;56;'", "seat 2 is blank"),
        ("solve doudizhu 33333 4", "3"),
        ("solve doudizhu 3Z 4", "Z"),
        ("solve doudizhu 3 4 -p 3", "hands"),
        ("solve doudizhu 3 4 --deal 1", "--deal"),
        ("solve doudizhu 35 4 --after 35", "35"),
        ("solve doudizhu 3 4 --objective glory", "glory"),
        ("solve doudizhu 3 4 --seat 99999999999999999999999", "seat"),
        ("solve doudizhu 3 4 --time-limit nan", "time_limit"),
        ("solve doudizhu 3 4 --passed a", "list of seats"),
        ("rules doudizhu -p 3 -o players=2", "disagree"),
        ("rules doudizhu -o name=1", "no option 'name'"),
        ("solve puke 34 55", "3"),
        ("moves doudizhu 345 --to-beat 4", "every seat"),
        ("moves doudizhu --deal -1", "seed"),
        ("rules doudizhu -o pass_locks", "NAME=VALUE"),
        ("rules doudizhu -o colour=red", "pass_locks"),
        ("rules doudizhu -o pass_locks=maybe", "pass_locks"),
        ("rules doudizhu -o name=puke", "name"),
        ("rules doudizhu -o allow=quad", "quad"),
        ("simulate doudizhu -n -5", "deals"),
        ("simulate doudizhu -n 1e30", "deals"),
        ("simulate doudizhu -n 1,5", "whole number"),
        ("simulate doudizhu -n 2.5", "whole number"),
        ("simulate doudizhu --policy clever", "greedy"),
        ("simulate doudizhu --threads -1", "threads"),
    ],
)
def test_a_mistake_is_one_line_that_names_its_cause(command, cause):
    assert cause in refusal(command)


@pytest.mark.parametrize("command", ["rules", "moves doudizhu", "solve doudizhu --file"])
@pytest.mark.parametrize("typed", ["\x1b[2J\n[bold]", "\udcff"])
def test_what_was_typed_cannot_drive_the_terminal(command, typed):
    assert "Traceback" not in refusal(command, typed)


@pytest.mark.parametrize("points", ["-10 35", "-- -10 35", "−10 --dealer 0 35"])
def test_a_negative_total_is_no_flag(points):
    assert "at level 7" in text(f"score shengji {points}")


@pytest.mark.parametrize("words", ["shengji --dealr 1", "--dealr 1 shengji"])
def test_score_still_knows_a_misspelt_flag(words):
    message = refusal(f"score {words}")
    assert "No such option" in message and "--dealer" in message
