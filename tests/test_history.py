"""The history of views, and the policies that read it."""

import pickle

import numpy as np
import pytest

import shangyou as sy

NAMES = sy.game_names()
TRACTOR = sy.game("tractor")
DUEL = sy.game("zhengshangyou", players=2)


def history_of(record, moves):
    return tuple(zip((state.turn for state in record.states()), record.moves[:moves], strict=False))


def newest_card(view):
    return view.legal_moves()[len(view.history) % view.count_moves()]


@pytest.mark.parametrize("name", NAMES)
def test_a_record_gives_each_view_with_its_history(name):
    record = sy.replay(sy.game(name), 3, "greedy")
    for moves in (0, 1, 13, len(record.moves)):
        state, view = record.states()[moves], record.view(1, moves)
        assert view.history == history_of(record, moves)
        assert (view, hash(view)) == (state.view(1), hash(state.view(1)))
        assert state.view(1).history == ()
        for same in (
            record.start.view(1).after(*record.moves[:moves]),
            pickle.loads(pickle.dumps(view)),
        ):
            assert (same, same.history) == (view, view.history)
    assert record.view(1).history == view.history
    with pytest.raises(sy.Error, match="moves must be from 0 to"):
        record.view(1, -1)


def test_a_view_from_a_table_has_the_moves_given():
    view = sy.game("doudizhu").view("3456799TJQKAA22R", 1, moves=["5", "8", "pass"])
    assert [(seat, str(move)) for seat, move in view.history] == [(0, "5"), (1, "8"), (2, "pass")]


def test_a_failed_throw_and_a_revoke_are_kept():
    hands = ["AH QH 3C", "KH 4C 5C", "3H 6C 7C", "4H 8C 9C"]
    record = sy.Record(TRACTOR.position(hands, trump="S"), ["AH QH", "KH", "6C"], revokes=[2])
    view = pickle.loads(pickle.dumps(record.view(3)))
    assert view == record.states()[-1].view(3)
    assert [str(move) for _, move in view.history] == ["QH AH", "KH", "6C"]
    assert sy.advise(view).worlds


@pytest.mark.parametrize("name", NAMES)
def test_a_function_gets_the_history_and_can_choose_as_the_expert_does(name):
    game, seen = sy.game(name), []

    def expert(view):
        seen.append(view)
        return sy.choose(view)

    record = sy.replay(game, 2, expert)
    assert record == sy.replay(game, 2, "expert")
    assert [view.history for view in seen] == [history_of(record, at) for at in range(len(seen))]


def test_a_match_has_a_view_in_every_phase():
    match, phases = sy.Match(TRACTOR, 4), set()
    while not match.is_over:
        view = match.view(match.turn)
        if match.rounds < 2:
            for seat in range(4):
                seen = match.view(seat)
                assert (seen.turn, seen.hand) == (match.turn, match.hands[seat])
                assert seen.sizes == tuple(map(len, match.hands))
                assert pickle.loads(pickle.dumps(seen)) == eval(repr(seen)) == seen
            assert sy.choose(view) == match.choice("expert")
            phases.add((match.phase, type(view).__name__))
        if match.phase == "playing" and len(match.state.played) == len(match.state.trick) == 0:
            assert view == match.state.view(match.turn)
            assert view.history == ()
        match = match.after(match.choice())
    assert dict(phases) == {
        "naming": "ShengjiOpeningView",
        "burying": "ShengjiOpeningView",
        "playing": "ShengjiView",
    }
    assert match.view(0) == match.last_round.view(0)
    assert match.view(0).history[-1][1] == match.moves[-1]


@pytest.mark.parametrize(
    ("simulate", "game", "trials"),
    [(sy.simulate, DUEL, 50), (sy.simulate, TRACTOR, 20), (sy.simulate_matches, TRACTOR, 3)],
)
def test_batches_give_the_results_of_single_calls(simulate, game, trials):
    sizes = []

    def many(views):
        sizes.append(len(views))
        return map(newest_card, views)

    single = simulate(game, trials, [newest_card, "random"] * (game.players // 2))
    batched = simulate(game, trials, [sy.Batched(many, 8), "random"] * (game.players // 2))
    assert single.to_pandas().equals(batched.to_pandas())
    assert max(sizes) == min(8, trials)
    assert np.mean(sizes) > max(sizes) / 3
    assert batched.replay(1) == single.replay(1)


def test_a_tournament_names_a_batched_policy():
    def firsts(views):
        return [view.legal_moves()[0] for view in views]

    assert list(sy.tournament(DUEL, [sy.Batched(firsts), "greedy"], 10).rows) == ["firsts v greedy"]


@pytest.mark.parametrize(
    ("function", "kind", "message"),
    [
        (lambda views: [], sy.Error, "deal 0 and . more, .* needs as many moves, not 0"),
        (lambda views: iter(lambda: "3", None), sy.Error, "not more"),
        (lambda views: 7, sy.Error, "raised TypeError"),
        (lambda views: ["pass"] * len(views), sy.IllegalMoveError, "deal 0, .* no legal move"),
    ],
)
def test_a_bad_batch_is_refused(function, kind, message):
    with pytest.raises(kind, match=message):
        sy.simulate(sy.game("doudizhu"), 5, sy.Batched(function))
    with pytest.raises(sy.Error, match="size must be"):
        sy.Batched(function, 0)
