"""The batch environment, against the same games played one state at a time."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest

import shangyou as sy
from reference.match import DECK

GAMES = [
    *map(sy.game, ["doudizhu", "zhengshangyou", "puke", "shengji", "tractor"]),
    *map(sy.game, ["paodekuai", "guandan"]),
    sy.game("puke", players=10),
    sy.game("tractor", players=6, failed_throw_penalty=10),
]
ARRAYS = "observations", "seats", "rewards", "done", "actions", "offsets"


def random_actions(step, rng):
    return step.actions[rng.integers(step.offsets[:-1], step.offsets[1:])]


def same(step, other):
    return all(np.array_equal(getattr(step, name), getattr(other, name)) for name in ARRAYS)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_tables_play_as_states_do(game):
    tables, rng = sy.Tables(game, 3, seed=5), np.random.default_rng(0)
    step, encoding = tables.reset(), tables.encoding
    states, chosen = [tables.state(index) for index in range(3)], [[], [], []]
    assert states[0] == game.deal(5)
    dealt = set(states)
    while len(dealt) < 9:
        actions = random_actions(step, rng)
        before, step = step, tables.step(actions)
        for index, state in enumerate(states):
            view = state.view(state.turn)
            assert before.seats[index] == state.turn
            assert np.array_equal(before.observations[index], encoding.observe(view, chosen[index]))
            assert np.array_equal(before.masks[index], encoding.mask(view, chosen[index]))
            chosen[index].append(actions[index])
            if (move := encoding.move(view, chosen[index])) is not None:
                state, chosen[index] = state.after(move), []
            states[index] = tables.state(index)
            assert step.done[index] == state.is_over
            if state.is_over:
                assert tuple(step.rewards[index]) == tuple(state.payoffs)
                assert states[index] not in dealt
                dealt.add(states[index])
            else:
                assert states[index] == state
                assert not step.rewards[index].any()


@pytest.mark.parametrize("game", GAMES[:3], ids=repr)
def test_features_are_the_legal_moves_in_order(game):
    tables = sy.Tables(game, 20)
    step = tables.step(random_actions(tables.reset(), np.random.default_rng(0)))
    for index, rows in enumerate(np.split(step.features, step.offsets[1:-1])):
        moves = ["".join(map(str.__mul__, "3456789TJQKA2BR", row)) for row in rows.tolist()]
        assert [move or "pass" for move in moves] == [*map(str, tables.state(index).legal_moves())]


@pytest.mark.parametrize("name", ["doudizhu", "tractor"])
def test_results_depend_on_the_seed_alone(name):
    game, rng = sy.game(name), np.random.default_rng(0)
    one, three = sy.Tables(game, 1601, 7, threads=1), sy.Tables(game, 1601, 8, threads=3)
    few = sy.Tables(game, 5, 7)
    first = step = one.reset()
    assert not same(step, three.reset())
    assert same(step, three.reset(7))
    ended = 0
    while ended < 5:
        actions = random_actions(step, rng)
        step = one.step(actions)
        assert same(step, three.step(actions))
        assert np.array_equal(few.step(actions[:5]).observations, step.observations[:5])
        ended += step.done[:5].sum()
    assert same(first, one.reset())


@pytest.mark.parametrize("name", ["doudizhu", "tractor"])
def test_a_refused_step_names_the_table_and_changes_nothing(name):
    tables, twin = (sy.Tables(sy.game(name), 1100, threads=2) for _ in range(2))
    step = tables.reset()
    good = step.actions[step.offsets[:-1]]
    masked = int(np.argmin(step.masks[-1]))
    for actions, error, message in [
        ([*good[:-1], masked], sy.IllegalMoveError, f"table 1099: action {masked} is not legal"),
        ([*good[:-1], -1], sy.IllegalMoveError, "table 1099: there is no action -1"),
        ([*good[:-1], 2**32 + int(good[-1])], sy.IllegalMoveError, "table 1099: there is no"),
        ([*good[:-1], 2**70], sy.IllegalMoveError, "table 1099: there is no action"),
        ([*good[:-1], None], TypeError, "table 1099: an action must be an integer"),
        ([*good[:-1], True], TypeError, "table 1099: an action must be an integer"),
        (good.astype(float), TypeError, "table 0: an action must be an integer, not float64"),
        (good > 0, TypeError, "table 0: an action must be an integer"),
        (good[:-2], sy.Error, "table 1098 has no action"),
        ([*good, 0], sy.Error, "there is no table 1100"),
        (good[:, None], sy.Error, r"table 0 .* \(1100,\), not \(1100, 1\)"),
    ]:
        with pytest.raises(error, match=message):
            tables.step(actions)
    assert same(tables.step(np.repeat(good, 2).astype(np.uint64)[::2]), twin.step(good.tolist()))


def test_bad_arguments_are_refused():
    game = sy.game("doudizhu")
    for count in 0, 10**9:
        with pytest.raises(sy.Error, match="tables"):
            sy.Tables(game, count)
    with pytest.raises(sy.Error, match="table"):
        sy.Tables(game, 2).state(2)
    with pytest.raises(TypeError, match="a game"):
        sy.Tables("doudizhu", 2)


def test_python_threads_may_share_tables():
    tables = sy.Tables(sy.game("tractor"), 600)
    alone = [tables.reset(seed) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert all(map(same, alone, pool.map(tables.reset, range(40))))


def counts(game, held):
    faces = [*"3456789TJQKA2BR"] if isinstance(game, sy.ClimbingGame) else DECK
    return [list(held).count(face) for face in faces]


@pytest.mark.parametrize("game", [GAMES[0], GAMES[2], sy.game("tractor", throws=False)], ids=repr)
def test_the_extra_arrays_and_the_bots_are_those_of_a_record(game):
    players, rng = game.players, np.random.default_rng(1)
    bots = [None if seat % 2 else "expert" for seat in range(players)]
    tables = sy.Tables(game, 1, 4, bots=bots, played=True, recent=5, hands=True)
    step, encoding, moves, chosen = tables.reset(), tables.encoding, [], []
    record = sy.Record(game.deal(4))
    while not step.done[0]:
        while not (state := record.states()[-1]).is_over and bots[state.turn]:
            moves.append(sy.choose(record.view(state.turn)))
            record = sy.Record(record.start, moves)
        view, seats = record.view(state.turn), np.roll(range(players), -state.turn).tolist()
        assert tables.state(0) == state
        assert step.hands[0].tolist() == [counts(game, state.hands[seat]) for seat in seats]
        gone = [
            [card for by, move in view.history if by == seat for card in move] for seat in seats
        ]
        assert step.played[0].tolist() == [counts(game, cards) for cards in gone]
        rows = [counts(game, move) + [seat == by for seat in seats] for by, move in view.history]
        assert step.recent[0, : len(rows)].tolist() == rows[::-1][:5]
        assert not step.recent[0, len(rows) :].any()
        assert np.array_equal(encoding.played(view), step.played[0])
        assert np.array_equal(encoding.recent(view, 5), step.recent[0])
        chosen.append(random_actions(step, rng)[0])
        step = tables.step(chosen[-1:])
        if (move := encoding.move(view, chosen)) is not None:
            moves, chosen = [*moves, move], []
            record = sy.Record(record.start, moves)
    assert step.rewards.any()


def test_the_extras_change_nothing_else():
    plain, rich = sy.Tables(GAMES[4], 9), sy.Tables(GAMES[4], 9, played=True, recent=2, hands=True)
    step, rng = plain.reset(), np.random.default_rng(0)
    assert (step.played, step.recent, step.hands) == (None, None, None)
    for _ in range(200):
        actions = random_actions(step, rng)
        step = plain.step(actions)
        assert same(step, rich.step(actions))


def starts_of(tables):
    return [tables.state(index) for index in range(len(tables))]


def test_tables_deal_at_every_level_and_trump():
    states = starts_of(sy.Tables(GAMES[4], 1500, levels="all", trumps="all"))
    assert len({(state.level, state.trump) for state in states}) == 13 * 5
    states = starts_of(sy.Tables(GAMES[4], 50, levels=[7, "K"], trumps=["h", None]))
    assert {(state.level, state.trump) for state in states} == {*product("7K", ["H", None])}


def test_tables_start_from_constrained_deals_and_states():
    game = GAMES[0]
    assert all(
        "BR" in str(at.hands[1]) for at in starts_of(sy.Tables(game.deals(holds={1: "BR"}), 30))
    )
    endings = [game.position(["3", "4", "5"]), game.position(["3", "4", "5"], turn=1)]
    tables = sy.Tables(iter(endings), 30)
    step = tables.reset()
    assert tables.step(step.actions).done.all()
    assert set(starts_of(tables)) == set(endings)


@pytest.mark.parametrize(
    ("start", "keywords", "message"),
    [
        ([], {}, "at least one"),
        (GAMES[:2], {}, "one game"),
        (GAMES[0], {"levels": "all"}, "Sheng Ji"),
        (GAMES[4], {"levels": []}, "choices"),
        (GAMES[4], {"levels": ["B"]}, "level"),
        (GAMES[0], {"bots": ["expert"] * 3}, "leave a seat"),
        (GAMES[0], {"bots": [None, "expert"]}, "each of the 3 seats"),
        (GAMES[0], {"recent": -1}, "recent"),
        (GAMES[0].position(["3", "4", "5"]), {"bots": ["greedy", None, None]}, "before a learner"),
        (GAMES[0].position(["3", "4", "5"]).after("3"), {}, "before a learner"),
    ],
)
def test_bad_options_are_refused(start, keywords, message):
    with pytest.raises(sy.Error, match=message):
        sy.Tables(start, 2, **keywords)
