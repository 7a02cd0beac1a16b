"""Records as people type them, and as other programs log games."""

import random
import tracemalloc
from contextlib import suppress

import pytest
import yaml

import shangyou as sy

DOUDIZHU = "shangyou_record: 1\ngame: doudizhu\n"
TRACTOR = "shangyou_record: 1\ngame: tractor\n"


@pytest.fixture
def loaded(tmp_path):
    def load(content):
        path = tmp_path / "game.yaml"
        path.write_bytes(content.encode())
        return sy.load_record(path)

    return load


@pytest.mark.parametrize(
    "content",
    [
        DOUDIZHU + "position: {hands: [33A, 4K，55]}",
        DOUDIZHU + "position: {hands: [33A, 4，5]}",
        DOUDIZHU + "position: {hands: [33A, 4K、55]}",
        DOUDIZHU + "position: {hands: [33A, 4K]}\nmoves: [3，3, pass]",
        TRACTOR + "position: {hands: [3S, 4S, 5S, 6S], shown: [3S，4S]}",
    ],
)
def test_a_chinese_comma_in_brackets_is_ambiguous(content, loaded):
    with pytest.raises(sy.Error, match=r"line \d: the '.' in .* could end an item"):
        loaded(content)


@pytest.mark.parametrize(
    "hands", [" [33A, '4，K']", " [33A, 4、K]", " [3，3，A, 4，K]", "\n  - 3、3、A\n  - 4，K"]
)
def test_elsewhere_it_stands_between_cards(hands, loaded):
    record = loaded(f"{DOUDIZHU}names: [李，梅, Bo]\nposition:\n  hands:{hands}")
    assert record.start == sy.game("doudizhu", players=2).position(["33A", "4K"])


def test_the_hands_are_read_together(loaded):
    start = loaded(DOUDIZHU + "position: {hands: [22D, 33X]}").start
    assert start == sy.game("doudizhu", players=2).position(["22R", "33B"])


def test_none_is_a_value(loaded):
    options = "options: {redeal_at: None, must_play: none}\n"
    position = "position: {hands: [3S, 4S, 5S, 6S], trump: None}"
    start = loaded(TRACTOR.replace("tractor", "shengji") + options + position).start
    assert start == sy.game("shengji", redeal_at=None).position(["3S", "4S", "5S", "6S"])
    assert loaded(DOUDIZHU + "position: {hands: [3, 4], to_beat: None}").start.to_beat is None


def test_a_log_may_leave_the_passes_out(loaded):
    start = sy.game("doudizhu").position(["45", "66", "7A"])
    whole = sy.Record(start, ["4", "pass", "A", "pass", "pass", "7"])
    log = "position: {hands: [45, 66, 7A]}\nmoves: [{0: 4}, {2: A}, {2: 7}]"
    assert loaded(DOUDIZHU + log) == whole == sy.Record(start, [{0: "4"}, {2: "A"}, {2: "7"}])
    with pytest.raises(sy.IllegalMoveError, match="move 1: it is seat 0's turn"):
        sy.Record(start, [{2: "A"}])


@pytest.mark.parametrize("name", ["zhengshangyou", "doudizhu", "puke"])
@pytest.mark.parametrize("locks", [False, True])
def test_the_passes_of_any_game_are_implied(name, locks):
    for index in range(10):
        record = sy.replay(sy.game(name, pass_locks=locks), index)
        turns = zip(record.states(), record.moves, strict=False)
        assert sy.Record(record.start, [{now.turn: move} for now, move in turns if move]) == record


def rough_round(game, seed):
    """A round with throws, which mostly fail, and some revokes."""
    draw, start = random.Random(seed), game.deal(seed)
    now, moves, revokes = start, [], []
    while not now.is_over:
        hand, move = list(now.hands[now.turn]), sy.choose(now.view(now.turn), "random", seed=seed)
        if not now.trick:
            move = next(filter(now.is_legal, [draw.sample(hand, min(2, len(hand))), move]))
        elif draw.random() < 0.05 and not now.is_legal(wrong := hand[: len(move)]):
            revokes.append(len(moves))
            move = wrong
        now = (now.after_revoke if len(moves) in revokes else now.after)(move)
        moves.append(move)
    return sy.Record(start, moves, revokes=revokes)


@pytest.mark.parametrize("seats", [False, True])
@pytest.mark.parametrize("options", [{}, {"players": 6}, {"kitty": 0}], ids=str)
def test_the_moves_of_a_finished_round_give_its_hands(options, seats, loaded):
    game, failed, revoked = sy.game("tractor", **options), 0, 0
    for seed in range(12):
        record = rough_round(game, seed)
        start, states = record.start, record.states()
        moves = [
            f"{states[at].turn}: " * seats + "revoke " * (at in record.revokes) + str(move)
            for at, move in enumerate(record.moves)
        ]
        position = {"trump": start.trump} | ({} if seats else {"dealer": start.dealer})
        typed = yaml.safe_dump({"options": options, "position": position, "moves": moves})
        found = loaded(TRACTOR + typed)
        assert (found.start.hands, found.start.kitty) == (start.hands, start.kitty)
        assert (found.moves, found.revokes) == (record.moves, record.revokes)
        assert found.states()[-1].payoffs == states[-1].payoffs
        leads = zip(record.moves[:: game.players], record.moves[1 :: game.players], strict=True)
        failed += sum(len(lead) > len(follow) for lead, follow in leads)
        revoked += len(record.revokes)
    assert failed and revoked


def test_the_last_tricks_need_the_points_before_them(loaded):
    moves = "moves: [AH, 5H, TH, 4H, KH, 3S, 4C, 6H]\n"
    start = loaded(f"{TRACTOR}{moves}position: {{trump: S, turn: 1, points: 35}}").start
    hands = ["4H 6H", "AH KH", "5H 3S", "TH 4C"]
    assert start == sy.game("tractor").position(hands, 1, trump="S", points=35)
    with pytest.raises(sy.Error, match="not a whole round"):
        loaded(TRACTOR + moves)
    with pytest.raises(sy.Error, match="7 moves are not whole tricks"):
        loaded(TRACTOR + moves.replace(", 6H", ""))
    with pytest.raises(sy.IllegalMoveError, match="move 2"):
        loaded(TRACTOR + "position: {points: 0}\nmoves: [AH, 3S, TH, 4H, KH, 5H, 4C, 6H]")


HEAD = DOUDIZHU + "position: {hands: [33A, 4K]}\n"


@pytest.mark.parametrize(
    ("before", "repeated", "after", "message"),
    [
        (HEAD + "moves: [", "3,", "]", "move 2"),
        (HEAD + "moves:\n", "- 0: 3\n- 1: 3\n", "", "move 2"),
        ("moves: [", "3,", "]\n" + HEAD, "move 2"),
        (HEAD + "moves: [[", "3,", "]]", "so many items"),
        (HEAD + "names: [", "a,", "]", "so many items"),
        (HEAD, "a: b\n", "", "so many items"),
        ("# shangyou_record\n", "- []\n", "", "so many items"),
        (TRACTOR + "moves: [", "3H,", "]", "so many moves"),
        (HEAD + "moves:\n- 0,", " ", "3,", "at most 4096 bytes"),
        (HEAD + "moves: ", "[", "", "nesting"),
    ],
    ids=lambda value: ascii(value[-12:]),
)
def test_a_large_bad_file_is_refused_in_little_memory(before, repeated, after, message, loaded):
    content = before + repeated * (200_000 // len(repeated)) + after
    with suppress(sy.Error):
        loaded("")  # imports the reader
    tracemalloc.start()
    try:
        with pytest.raises(sy.Error, match=message):
            loaded(content)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_each_loader_knows_the_files_of_the_other(tmp_path):
    path, game = tmp_path / "saved", sy.game("doudizhu")
    sy.replay(game, 0).save(path)
    assert sy.load(path) == sy.replay(game, 0)
    path.write_text(HEAD + "moves: [4]")
    with pytest.raises(sy.IllegalMoveError, match="move 1"):
        sy.load(path)
    path.unlink()
    sy.simulate(game, 1).save(path)
    with pytest.raises(sy.Error, match=r"sy\.load opens"):
        sy.load_record(path)
