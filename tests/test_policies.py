"""The search policy, and Python functions as policies."""

import pickle
import random

import numpy as np
import pytest

import shangyou as sy

DUEL = sy.game("zhengshangyou", players=2)
NAMES = sy.game_names()


def first_move(view):
    return view.legal_moves()[0]


@pytest.mark.parametrize("name", NAMES)
def test_search_plays_legally_and_alike_on_any_threads(name):
    game = sy.game(name)
    one, three = (sy.simulate(game, 4, "search:4", 7, threads) for threads in (1, 3))
    assert np.array_equal(one.payoffs, three.payoffs) and np.array_equal(one.length, three.length)
    record = one.replay(2)
    assert len(record.moves) == one.length[2]
    assert record.states()[-1].payoffs == tuple(one.payoffs[2])


def test_a_search_with_no_time_makes_the_experts_move():
    for name in NAMES:
        state = sy.game(name).deal(0)
        view = state.view(state.turn)
        assert sy.choose(view, "search:100000", time_limit=0) == sy.choose(view)
        assert view.is_legal(sy.choose(view, "search:100000", time_limit=0.01))


def test_search_is_exact_with_nothing_hidden():
    state = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
    assert str(sy.choose(state.view(0), "search")) in "45"


def test_search_beats_greedy():
    first = sy.simulate(DUEL, 50, ["search:12", "greedy"]).winner == 0
    second = sy.simulate(DUEL, 50, ["greedy", "search:12"]).winner == 1
    assert np.mean([first, second]) > 0.55


@pytest.mark.parametrize("name", NAMES)
def test_a_function_sees_the_movers_view_and_may_answer_in_text(name):
    game, seen = sy.game(name), []

    def policy(view):
        seen.append(view)
        return str(first_move(view))

    run = sy.simulate(game, 3, policy, seed=1, threads=2)
    assert len(seen) == run.length.sum()
    state = game.deal(1)
    for view in seen[: run.length[0]]:
        assert view == state.view(state.turn)
        state = state.after(first_move(view))
    assert state.payoffs == tuple(run.payoffs[0])


def test_matches_take_both_kinds_of_policy():
    run = sy.simulate_matches(sy.game("shengji"), 2, ["search:1", first_move] * 2)
    match = run.replay(1)
    assert (match.score.winner, len(match.moves)) == (run.winner[1], run.length[1])


def in_deal_five(action):
    start = DUEL.deal(0, 5).view(0)
    return lambda view: action() if view == start else first_move(view)


def test_an_exception_surfaces_with_its_deal():
    with pytest.raises(sy.Error, match=r"deal 5, .* seat 0 raised ZeroDivisionError") as caught:
        sy.simulate(DUEL, 10, in_deal_five(lambda: 1 / 0))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("answer", ["pass", "33333", "nonsense", None, 7])
def test_an_illegal_move_surfaces_with_its_deal(answer):
    with pytest.raises(sy.IllegalMoveError, match=r"deal 5, .* seat 0 gave no legal move: ."):
        sy.simulate(DUEL, 10, [in_deal_five(lambda: answer), "greedy"])


def test_an_interrupt_is_not_blamed_on_the_policy():
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sy.simulate(DUEL, 10, in_deal_five(interrupt))


@pytest.mark.parametrize("effort", ["", " ", "0", "-5", "1.5", "100001", "9" * 30])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(sy.Error, match="effort must be a whole number"):
        sy.simulate(DUEL, 1, f"search:{effort}")


def as_expert(view):
    return sy.choose(view, "expert")


def plays_as_expert(view):
    assert isinstance(view, sy.View)
    return as_expert(view)


def as_greedy(view):
    return sy.choose(view, "greedy")


def all_as_greedy(views):
    return map(as_greedy, views)


OPENED = {
    "auctions": lambda policy: sy.simulate_matches(sy.game("doudizhu"), 20, policy),
    "matches": lambda policy: sy.simulate_matches(sy.game("shengji"), 1, policy),
    "rounds": lambda policy: sy.simulate(sy.game("tractor"), 10, policy, opening="policy"),
    "a view": lambda policy: sy.simulate(
        sy.game("tractor").opening_view("2S 2H 4S 4S 9S", bids=[(3, "2D")]), 5, policy
    ),
}


@pytest.mark.parametrize("name", OPENED)
def test_the_expert_opens_for_a_function_and_the_report_says_so(name):
    run = OPENED[name](plays_as_expert)
    assert run.to_pandas().equals(OPENED[name]("expert").to_pandas())
    deed = "bid" if name == "auctions" else "named trump and buried the kitty"
    for report in (str(run), str(pickle.loads(pickle.dumps(run)))):
        assert f"The expert policy {deed} for seat 0, seat 1" in report
        assert "The policies" not in report


@pytest.mark.parametrize("function", [as_greedy, sy.Batched(all_as_greedy, 4)])
@pytest.mark.parametrize("name", OPENED)
def test_an_opener_opens_for_itself(name, function):
    run, greedy = OPENED[name](sy.Opener(function)), OPENED[name]("greedy")
    assert run.to_pandas().equals(greedy.to_pandas())
    assert run.replay(0) == greedy.replay(0)
    assert run.summary.notes == greedy.summary.notes
    assert pickle.loads(pickle.dumps(run)).summary.notes == greedy.summary.notes
    if isinstance(run, sy.Simulation):
        assert np.array_equal(run.hands, greedy.hands)


def test_a_run_from_before_the_expert_opened_says_that_greedy_did():
    build, arguments = OPENED["auctions"](plays_as_expert).__reduce__()
    del arguments[-2]["run"]["opened_by"]
    assert "The greedy policy bid for seat 0" in str(pickle.loads(pickle.dumps(build(*arguments))))


def test_studies_say_for_whom_the_expert_opened():
    game = sy.game("tractor")
    entrants = [plays_as_expert, "expert", sy.Opener(as_expert)]
    study = sy.tournament(game, entrants, 5, opening="policy")
    assert {row["first_wins"].mean for row in study.rows.values()} == {0.5}
    assert "for plays_as_expert, which only played" in str(study)
    assert "A fixed rule" in str(sy.tournament(game, entrants, 1))
    edges = [sy.first_player_edge([game], 20, each, opening="policy") for each in entrants]
    assert edges[0].rows == edges[1].rows == edges[2].rows
    assert ["expert policy" in str(edge) for edge in edges] == [True, False, False]


@pytest.mark.parametrize("name", ["shengji", "tractor"])
def test_an_opener_sees_in_a_run_what_it_sees_in_a_match(name):
    game, seen = sy.game(name), []

    def watch(view):
        if isinstance(view, sy.OpeningView):
            seen.append((view, view.history))
        return as_expert(view)

    for seed in range(5):
        sy.simulate(game, 1, sy.Opener(watch), seed, opening="policy")
        in_run, match = seen.copy(), sy.Match(game, seed, open_bidding=False)
        seen.clear()
        while match.state is None:
            assert match.choice(plays_as_expert) == match.choice("expert")
            match = match.after(match.choice(sy.Opener(watch)))
        assert seen == in_run
        assert seen[-1][0].phase == ("burying" if game.options["kitty"] else "naming")
        seen.clear()


def test_the_faults_of_an_opener():
    doudizhu = sy.game("doudizhu")
    with pytest.raises(sy.Error, match=r"in match 0, the policy of seat . raised ZeroDivision"):
        sy.simulate_matches(doudizhu, 1, sy.Opener(lambda view: 1 / 0))
    with pytest.raises(sy.IllegalMoveError, match=r"in deal 3, .* no legal move: .* must bury 8"):
        sy.replay(sy.game("tractor"), 3, sy.Opener(lambda view: "pass"), opening="policy")
    with pytest.raises(sy.Error, match="every policy passed"):
        sy.simulate_matches(doudizhu, 1, sy.Opener(lambda view: "pass"))
    with pytest.raises(TypeError, match="outside"):
        sy.Batched(sy.Opener(first_move))
    with pytest.raises(TypeError, match="function"):
        sy.Opener("expert")


@pytest.mark.parametrize("arrays", [True, False])
def test_a_function_that_does_not_repeat_itself_is_not_replayed(arrays):
    chance = random.Random(0)

    def whim(view):
        return sy.choose(view, "random", seed=chance.getrandbits(32))

    rounds = sy.simulate(sy.game("tractor"), 3, sy.Opener(whim), arrays=arrays, opening="policy")
    matches = sy.simulate_matches(sy.game("doudizhu"), 1, whim, arrays=arrays)
    for shown in (lambda: rounds.replay(0), lambda: rounds.hands, lambda: matches.replay(0)):
        with pytest.raises(sy.Error, match="does not repeat"):
            shown()
