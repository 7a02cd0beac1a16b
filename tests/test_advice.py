"""Advice against the solver, against enumeration and across threads."""

import io
import math
import pickle
import statistics

import pytest

import shangyou as sy
from cli_support import text

DUEL = sy.game("doudizhu", players=2)
FEW_WORLDS_FIT = sy.game("tractor").deal(0, 113).after("KH KH AH AH", "6H 6H 8H 8H")
NAMES = sy.game_names()


def before_the_end(name, seed, moves_left):
    """A late state of a greedy deal with a choice to make."""
    states = sy.replay(sy.game(name), seed, "greedy").states()[:-moves_left]
    return next(state for state in reversed(states) if state.view(state.turn).count_moves() > 1)


def mover(state):
    return state.view(state.turn)


def estimates(advice):
    return {row.move: row.estimate for row in advice}


def test_with_nothing_hidden_the_advice_is_the_solution():
    state = DUEL.position(["KK5543", "225543"])
    advice = sy.advise(mover(state))
    assert (advice.method, advice.worlds, advice.exhaustive) == ("solver", 1, True)
    assert estimates(advice) == dict(sy.move_values(state))
    assert {row.error for row in advice} == {0}
    assert advice[0].estimate == 1
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_few_worlds_are_weighed_by_their_chances():
    # Seat 1 holds one of the four unseen cards, three of which are 4s.
    game = sy.game("doudizhu")
    advice = sy.advise(mover(game.position(["3K", "4", "442"])), belief=False)
    worlds = [(0.75, ["3K", "4", "442"]), (0.25, ["3K", "2", "444"])]
    assert (advice.worlds, advice.exhaustive) == (2, True)
    for move, estimate, _ in advice:
        values = [chance * sy.move_values(game.position(hands))[move] for chance, hands in worlds]
        assert estimate == pytest.approx(sum(values))


@pytest.mark.parametrize(("name", "moves_left"), [("doudizhu", 10), ("tractor", 12)])
def test_solved_samples_agree_with_the_solver_on_the_same_samples(name, moves_left):
    view = mover(before_the_end(name, 3, moves_left))
    advice = sy.advise(view, samples=20, seed=5, belief=False)
    assert (advice.method, advice.worlds, advice.exhaustive) == ("solver", 20, False)
    values = [sy.move_values(world) for world in view.sample(20, seed=5)]
    for move, estimate, error in advice:
        column = [each[move] for each in values]
        assert estimate == pytest.approx(statistics.mean(column))
        assert error == pytest.approx(statistics.stdev(column) / math.sqrt(20))


@pytest.mark.parametrize(("name", "moves_left"), [("doudizhu", 10), ("tractor", 12)])
def test_under_the_belief_the_solver_orders_moves_but_playouts_estimate(name, moves_left):
    view = mover(before_the_end(name, 3, moves_left))
    solved, played = sy.advise(view, 20, seed=5), sy.advise(view, 20, seed=5, node_limit=0)
    assert (solved.method, played.method) == ("solver", "playouts")
    assert solved[0] in played


@pytest.mark.parametrize("belief", [False, True])
def test_one_solved_sample_has_no_known_error(belief):
    advice = sy.advise(mover(before_the_end("doudizhu", 3, 10)), samples=1, belief=belief)
    assert (advice.method, advice.exhaustive) == ("solver", False)
    assert {row.error for row in advice} == {math.inf}


@pytest.mark.parametrize("name", NAMES)
def test_a_whole_deal_is_played_out_alike_on_any_threads(name):
    view = mover(sy.game(name).deal(2))
    advice = sy.advise(view, samples=30, node_limit=20_000, threads=1)
    assert (advice.method, advice.worlds, advice.shortlist) == ("playouts", 30, False)
    assert sorted(map(str, estimates(advice))) == sorted(map(str, view.legal_moves()))
    assert advice == sy.advise(view, samples=30, node_limit=20_000, threads=3)
    assert advice != sy.advise(view, samples=30, seed=1, node_limit=20_000)


def test_the_node_limit_falls_at_the_same_place_on_any_threads():
    view = mover(before_the_end("tractor", 1, 14))

    def advise(limit, threads):
        return sy.advise(view, samples=24, node_limit=limit, threads=threads)

    low, high = 0, 1 << 22
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if advise(middle, 1).method == "solver" else (middle, high)
    for limit, method in [(low, "playouts"), (high, "solver")]:
        assert advise(limit, 1).method == method
        assert all(advise(limit, threads) == advise(limit, 1) for threads in (2, 3, 8))


def test_best_first_follows_the_side_of_the_mover():
    state = sy.game("tractor").deal(4)
    for attacks in (False, True):
        points = [row.estimate for row in sy.advise(mover(state), 40, node_limit=0)]
        assert len(set(points)) > 1
        assert points == sorted(points, reverse=attacks)
        state = state.after(state.legal_moves()[0])


def test_three_sides_are_played_out_and_then_play_for_places():
    game = sy.game("zhengshangyou")
    assert sy.advise(mover(game.position(["35K", "4A", "66"]))).method == "playouts"
    state = game.position(["", "35K", "4A"], turn=1)
    advice = sy.advise(mover(state))
    assert (advice.objective, advice.method) == ("place", "solver")
    assert estimates(advice) == dict(sy.move_values(state, objective="place"))


def test_a_pass_is_read_as_a_hint():
    # Seat 1 let the landlord's 2 through when the landlord was down to one card, so the R is not
    # seat 1's, and seat 2 knows that the landlord has it.
    gone = "333444" + "56789TJQKA" * 4 + "222"
    start = sy.game("doudizhu").view("3B", 2, sizes=[1, 1, 2], played=gone, to_beat="2", turn=1)
    view = start.after("pass")
    blind = view.sample(1)[0].view(2)
    assert sy.advise(blind, belief=False)[0].estimate == pytest.approx(0.5)
    assert sy.advise(view)[0].estimate < 0.1


@pytest.mark.parametrize("name", ["doudizhu", "tractor"])
def test_a_few_worlds_do_not_override_the_expert(name):
    record = sy.replay(sy.game(name), 1, "expert")
    views = [record.view(state.turn, at) for at, state in enumerate(record.states()[:24])]
    for view, move in zip(views, record.moves, strict=False):
        assert sy.advise(view, samples=2, node_limit=0)[0].move == move


def test_the_chance_of_reaching_eighty():
    game = sy.game("tractor")
    ending = game.position(["AH KH", "5H 3S", "TH 4C", "4H 6H"], trump="S", points=70)
    worlds = sy.advise(mover(ending), 30, objective="win", belief=False)
    values = [sy.move_values(world) for world in mover(ending).sample(30)]
    for move, estimate, _ in worlds:
        assert estimate == pytest.approx(statistics.mean(each[move] < 80 for each in values))
    view = game.deal(3).view(game.deal(3).dealer)
    played = sy.simulate(view, 400, "expert").summary.rows["win_share"][view.seat].mean
    assert sy.advise(view, 200, objective="win")[0].estimate == pytest.approx(played, abs=0.1)


def test_guandan_moves_that_differ_only_in_idle_suits_share_a_row_of_figures():
    hands = ["3S 4S 5S 6S 7S 7D 9C 9H", "8D 8C JD", "4D QC QD", "TD KC AC"]
    view = sy.game("guandan").position(hands).view(0)
    advice = sy.advise(view, 40, node_limit=0)
    rows = {str(row.move): row for row in advice}
    assert sorted(rows) == sorted(map(str, view.legal_moves())) and len(rows) == len(advice)
    assert (*rows["9C"][1:], rows["9C"].verdict) == (*rows["9H"][1:], rows["9H"].verdict)
    assert rows["7S"].estimate < rows["7D"].estimate  # only one of them breaks the straight flush


def test_too_many_moves_give_a_shortlist():
    ranks = "3456789TJQKA"
    hands = [" ".join(f"{rank}{suit} " * 2 for rank in ranks) for suit in "SHDC"]
    state = sy.game("tractor").position(hands, trump="S").after("3S 3S 4S 4S 5S 5S 6S 6S")
    assert state.count_moves() > 10_000
    advice = sy.advise(mover(state), samples=4, node_limit=0)
    assert advice.shortlist and "shortlist" in repr(advice)
    assert len(estimates(advice)) == len(advice) == 32
    assert all(state.is_legal(row.move) for row in advice)


def test_no_time_at_all_still_gives_every_move():
    view = mover(sy.game("doudizhu").deal(1))
    advice = sy.advise(view, time_limit=0)
    assert (len(advice), advice.worlds) == (view.count_moves(), 2)


def test_a_time_limit_holds_where_few_worlds_fit():
    advice = sy.advise(mover(FEW_WORLDS_FIT), time_limit=0.02)
    assert not advice.exhaustive
    assert all(FEW_WORLDS_FIT.is_legal(row.move) for row in advice)


def test_a_hint_comes_where_few_worlds_fit(tmp_path, monkeypatch):
    path = tmp_path / "game.yaml"
    sy.Record(FEW_WORLDS_FIT).save(path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\n"))
    screen = text(f"play --bots greedy --seat {FEW_WORLDS_FIT.turn} --resume", path)
    assert "sampled worlds, with 95% intervals" in screen


def test_a_forced_move_does_not_wait_for_the_time_limit():
    state = sy.game("doudizhu").deals(holds={0: "BR"}).deal(0).after("BR")
    advice = sy.advise(mover(state), time_limit=10**6)
    assert ([str(row.move) for row in advice], advice.worlds) == (["pass"], 100)


@pytest.mark.parametrize(
    ("objective", "cell"), [("win", "50.0% ± 19.6%"), ("points", "0.50 ± 0.20")]
)
def test_a_printed_margin_is_a_95_percent_interval(objective, cell):
    row = sy.AdviceRow(DUEL.leads("3")[0], 0.5, 0.1)
    advice = sy.Advice((row,), objective, "playouts", 25, False, False)
    assert advice.table()[1] == ("3", cell)
    assert repr(advice).endswith(cell)
    assert advice.title == "Played out in 25 sampled worlds, with 95% intervals"


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda state: sy.advise(state), TypeError, "expected a view"),
        (lambda state: sy.advise(state.view(1)), sy.Error, "the turn of seat 0"),
        (lambda state: sy.advise(state.after("3").view(0)), sy.Error, "game is over"),
        (lambda state: sy.advise(state.view(0), 0), sy.Error, "samples"),
        (lambda state: sy.advise(state.view(0), 10**30), sy.Error, "samples"),
        (
            lambda state: sy.advise(state.view(0), objective="points"),
            sy.Error,
            "win, place or payoff",
        ),
        (lambda state: sy.advise(state.view(0), time_limit=math.nan), sy.Error, "time_limit"),
    ],
)
def test_bad_requests_are_refused(call, kind, message):
    with pytest.raises(kind, match=message):
        call(DUEL.position(["3", "4"]))
