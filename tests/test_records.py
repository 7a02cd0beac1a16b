"""Records: saving, loading, and what is said of a file at fault."""

import os
import pickle
import random

import pytest
import yaml

import shangyou as sy
from cli_support import refusal, text

GAMES = sy.game_names()
TYPED = """\
shangyou_record: 1
game: doudizhu
names: [No, 007]
position:
  hands:
  - 033
  - 445
moves:
- 0: 0
- 1: pass
- 33
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.yaml"


def loaded(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return sy.load_record(path)


def round_trip(record, path):
    record.save(path)
    assert sy.load_record(path) == record


def revoked():
    start = sy.game("tractor").position(["AH KH", "5H 3S", "TH 4C", "4H 6H"], trump="S")
    return sy.Record(start, ["AH", "3S", "TH", "4H", "KH", "5H", "4C", "6H"], revokes=[1])


@pytest.mark.parametrize("name", GAMES)
def test_a_game_comes_back_from_any_point(name, path):
    record = sy.replay(sy.game(name), 3)
    states = record.states()
    for cut in [*range(0, len(states), 17), len(states) - 1]:
        round_trip(sy.Record(states[cut], record.moves[cut:]), path)
    assert pickle.loads(pickle.dumps(record)) == record


@pytest.mark.parametrize(
    "game",
    [
        sy.game("zhengshangyou", players=4, chain_top="2", allow=["trio"], pass_locks=True),
        sy.game("puke", jokers="wild", decks=3),
        sy.game("tractor", players=6, decks=3, must_play=["5", "T"], failed_throw_penalty=10),
    ],
    ids=lambda game: game.name,
)
def test_house_rules_come_back(game, path):
    round_trip(sy.replay(game, 0), path)


def test_a_whole_match_comes_back(path):
    text("simulate tractor --matches 1 --policy greedy --replay 2 --save", path)
    record = sy.load_record(path)
    end = record.states()[-1]
    assert end.is_over
    assert end == sy.Match(sy.game("tractor"), 0, 2, open_bidding=False).after(*record.moves)
    assert sy.Record(end, names=["greedy"] * 4) == record


@pytest.mark.parametrize("name", GAMES)
def test_the_command_line_saves_a_deal_of_a_simulation(name, path):
    text(f"simulate {name} --seed 4 --replay 7 --save", path)
    deal = sy.simulate(sy.game(name), 8, seed=4).replay(7)
    assert sy.load_record(path) == sy.Record(
        deal.start, deal.moves, ["random"] * deal.start.game.players
    )


def test_a_match_keeps_its_revokes(path):
    match = sy.Match(sy.game("tractor"), 3)
    while not (match.state and match.state.trick):
        match = match.after(match.choice())
    size, hand = len(match.state.trick[0]), list(match.hands[match.turn])
    wrong = next(cards for cards in (hand[:size], hand[-size:]) if not match.is_legal(cards))
    later, at = match.after_revoke(wrong), len(match.moves)
    assert later.state == match.state.after_revoke(wrong)
    while not later.rounds:
        later = later.after(later.choice())
    record = sy.Record(later)
    record.save(path)
    assert record.revokes == (at,)
    assert sy.load_record(path).states()[-1] == later == pickle.loads(pickle.dumps(later))
    review = sy.review(record, time_limit=0.05)
    assert review.record == record
    assert ">revoke<" in sy.to_html(review)


@pytest.mark.parametrize("name", ["doudizhu", "shengji", "tractor"])
def test_a_view_of_a_match_keeps_its_bids(name):
    match, made = sy.Match(sy.game(name), 1), []
    while match.phase != "playing":
        move = match.choice("greedy")
        if match.phase == "bidding" or (match.phase == "naming" and len(move)):
            made.append((match.turn, str(move)))
        match = match.after(move)
    record = sy.record_from_text(sy.Record(match.after(match.choice("greedy"))).to_text())
    for seat in range(match.game.players):
        assert [(match.seats[at], str(bid)) for at, bid in record.view(seat).bids] == made != []


def test_a_revoke_counts_only_where_it_is_marked(path):
    record = revoked()
    round_trip(record, path)
    assert record.states()[2] == record.start.after("AH").after_revoke("3S")
    with pytest.raises(sy.IllegalMoveError, match="move 2"):
        loaded(path, path.read_text().replace("revoke ", ""))
    with pytest.raises(sy.IllegalMoveError, match=r"move 2: .*legal follow"):
        sy.Record(record.start, ["AH", "5H"], revokes=[1])
    with pytest.raises(sy.IllegalMoveError, match="only a follow can be a revoke"):
        sy.Record(sy.Match(record.start.game, 0), ["pass"], revokes=[0])


@pytest.mark.parametrize(
    "name", ["小明", "null", "", "a: b # c", "x\nmoves:\x85\u2028", "\x1b[2J\0", "*a", "\ud800😀"]
)
def test_a_name_stays_text(name, path):
    round_trip(sy.Record(sy.game("doudizhu").deal(0), names=[name, "b", name]), path)
    assert yaml.safe_load(path.read_bytes())["names"] == [name, "b", name]


@pytest.mark.parametrize(
    "content",
    [
        TYPED,
        "\ufeff" + TYPED.replace("\n", "\r\n"),
        "# 周五\n\n" + TYPED.replace("\n", "  # note\n\n"),
        TYPED.replace("- 0: 0", "- 0:10").replace("1: pass", "1：pass").rstrip(),
    ],
)
def test_a_typed_record_is_read_as_typed(content, path):
    start = sy.game("doudizhu", players=2).position(["T33", "445"])
    assert loaded(path, content) == sy.Record(start, ["T", "pass", "33"], ["No", "007"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("record: 1", "record: 3\nnew key: 1", "version 3.*upgrade"),
        ("record: 1", "record: true", "line 1: the version"),
        ("shangyou_record: 1", "", "not a game record"),
        ("doudizhu", "bridge", "line 2: game"),
        ("names", "game", "line 3: game is given twice"),
        ("names", "nmaes", "line 3: a record has no nmaes"),
        ("No, ", "", "line 3: names: .* 2 seats"),
        ("[No, 007]", "[&a No, *a]", "line 3: .*aliases"),
        ("[No, 007]", "[" * 5000, "line 3: .*nesting"),
        ("No", "\0", "line 3: YAML forbids"),
        ("No", '"\\UFFFFFFFF"', "too large"),
        ("007]", "007", "line 3: .*line 4"),
        ("445", "44?", "line 7: the hand of seat 1"),
        ("moves", "  trump: S\nmoves", "line 8: this position has no trump"),
        ("moves", "match: {seed: 1}\nmoves", "either a position or a match"),
        ("1: pass", "0: pass", "line 10: move 2: it is seat 1's turn"),
        ("1: pass", "0,445", "line 10: move 2: .*could be a seat"),
        ("1: pass", "7: 5", "line 10: move 2: it is seat 1's turn, not seat 7's"),
        ("1: pass", "1: 5", "line 10: move 2"),
        ("1: pass", "1:", "line 10: move 2"),
        ("1: pass", "1: revoke 5", "line 10: move 2: only .* Sheng Ji"),
        ("- 33\n", "- 33\n- 4\n", "line 12: move 4: .*over"),
        ("moves", "#" * 1_000_000, "at most 1,000,000 bytes"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_the_fault_is_named(old, new, message, path):
    with pytest.raises(sy.Error, match=message):
        loaded(path, TYPED.replace(old, new))
    assert path.name in refusal("review", path)


def test_other_encodings_are_refused(path):
    with pytest.raises(sy.Error, match="UTF-8"):
        loaded(path, TYPED.encode("utf-16"))


def test_a_failed_save_keeps_the_old_file(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path.write_text(TYPED)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        revoked().save(path)
    assert path.read_text() == TYPED
    assert list(path.parent.iterdir()) == [path]


SCRAPS = [
    *"-:[]{}#&*!|>'\"\n\t ~?%09AH\0\ufeff王²٣",
    *["9" * 5000, "-1", "2" * 25, "null", "true", ".nan", "!!int ", "!!bool ", "!!null ", "[[]]"],
    *["revoke ", "pass", "\n- ", "\n  turn: ", "\n  lacks: ", "\n  game: ", '"\\ud800"', "---\n"],
]


def damaged(content, draw):
    lines = content.split("\n")
    at = draw.randrange(len(lines))
    line, scrap = lines[at], draw.choice(SCRAPS)
    cut = draw.randint(0, len(line))
    lines[at] = draw.choice(
        [
            line[:cut] + scrap + line[cut + draw.randrange(3) :],
            f"{line.rpartition(' ')[0]} {scrap}",
            draw.choice(lines),
            "",
        ]
    )
    return "\n".join(lines)


def test_a_damaged_record_is_refused_or_sound(path):
    draw, samples, sound = random.Random(0), [TYPED], 0
    rounds = int(os.environ.get("SHANGYOU_FUZZ_ROUNDS", 500))
    middle = sy.replay(sy.game("tractor"), 0).states()[-7]
    match = sy.Match(sy.game("shengji"), 1)
    for record in (revoked(), sy.Record(middle), sy.Record(match, [match.choice()])):
        record.save(path)
        samples.append(path.read_text())
    for _ in range(rounds):
        content = draw.choice(samples)
        for _ in range(draw.randint(1, 2)):
            content = damaged(content, draw)
        try:
            record = loaded(path, content)
        except sy.Error:
            continue
        round_trip(record, path)
        sound += 1
    assert 0 < sound < rounds / 2


def test_a_file_of_positions_takes_comments_after_either_kind_of_line(path):
    lines = ["3A;K", '{"position": {"hands": ["3A", "K"]}, "note": "#1"}']
    path.write_text("\n".join(lines))
    clean = text("solve doudizhu -f", path)
    path.write_bytes("\ufeff{} # 一\r\n{}  # two\r\n\r\n # end".format(*lines).encode())
    assert text("solve doudizhu -f", path) == clean
    path.write_text(f"{lines[1]} {lines[1]}")
    assert "Extra data" in refusal("solve doudizhu -f", path)
