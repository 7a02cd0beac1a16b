"""A run's moves and deals as tables, against its replays."""

import pickle
from collections import Counter

import numpy as np
import pytest

import shangyou as sy

GAMES = {
    "doudizhu": sy.game("doudizhu"),
    "wild": sy.game("zhengshangyou", players=4, wild=["B", "R"], pass_locks=True),
    "teams": sy.game("zhengshangyou", players=4, teams=True, after_out="partner_leads"),
    "paodekuai": sy.game("paodekuai"),
    "puke": sy.game("puke"),
    "guandan": sy.game("guandan", level="random"),
    "tractor": sy.game("tractor"),
    "shengji": sy.game("shengji"),
}


def rows_by(run, key="deal"):
    found = {}
    for row in run.log.to_arrow().to_pylist():
        found.setdefault(row[key], []).append(row)
    return found


def plain_suits(hand, state):
    trump = (state.level, state.trump)
    return {card[1] for card in map(str, hand) if len(card) == 2 and not {*card} & {*trump}}


def expected_rows(start, moves):
    """From a match's events and states, which the log does not use."""
    match, rows, trick, open_rows = sy.Match(start), [], 0, []
    for ply, move in enumerate(moves):
        before, match = match.state, match.after(move)
        after, seat = match.state or match.last_round, before.turn
        is_shengji = isinstance(before, sy.ShengjiState)
        row = {
            "ply": ply,
            "phase": "playing",
            "seat": seat,
            "move": str(move),
            "pattern": move.pattern,
            "size": len(move),
            "leads": not open_rows,
            "forced": before.count_moves() == 1,
            "cards_left": len(after.hands[seat]),
            "trick": trick,
        }
        if is_shengji:
            held, left = (plain_suits(state.hands[seat], state) for state in (before, after))
            row["suits_emptied"] = len(held - left)
            row["points"] = sum({"5": 5, "T": 10, "K": 10}.get(card[0], 0) for card in move)
        rows.append(row)
        open_rows.append(row)
        for event in (event for event in match.events if event.kind == "trick"):
            for each in open_rows:
                each["trick_winner"] = event.seat
                each |= {"trick_points": event.number} if is_shengji else {}
            trick, open_rows = trick + 1, []
    return [row | {"payoff": match.payoffs[row["seat"]]} for row in rows]


@pytest.mark.parametrize("policy", ["random", "expert"])
@pytest.mark.parametrize("name", GAMES)
def test_the_log_has_every_move_of_the_replays(name, policy):
    run = sy.simulate(GAMES[name], 12, policy, seed=5, log=True)
    assert run.to_arrow() == sy.simulate(GAMES[name], 12, policy, seed=5).to_arrow()
    logged = rows_by(run)
    assert list(logged) == list(range(12))
    for deal, rows in logged.items():
        record = run.replay(deal)
        expected = expected_rows(record.start, record.moves)
        assert [{key: row[key] for key in expected[0]} for row in rows] == expected
        sides = run.game.sides
        for row in rows:
            is_race = hasattr(run, "winner")
            won = sides[run.winner[deal]] == sides[row["seat"]] if is_race else row["payoff"] > 0
            assert row["won"] == won


def test_ranks_suits_and_failed_throws():
    hands = ["AH QH 2D 5C", "KH 3H 4D 6C", "4H 5H 3S 7C", "6H 7H 4S 8C"]
    start = sy.game("tractor").position(hands, trump="S")

    def throws(view):
        return "AH QH" if len(view.hand) == 4 and view.seat == 0 else view.legal_moves()[-1]

    first, *others = rows_by(sy.simulate(start, 1, throws, log=True))[0]
    named = {key: first[key] for key in ("move", "pattern", "size", "rank", "suit", "cards_left")}
    assert named == {
        **{"move": "QH AH", "pattern": "failed_throw", "size": 1},
        **{"rank": "Q", "suit": "H", "cards_left": 3},
    }
    assert {(row["rank"], row["suit"]) for row in others if row["move"] == "2D"} == {("2", "trump")}
    chain = sy.game("doudizhu", players=2).position(["34567", "9"])
    rows = rows_by(sy.simulate(chain, 1, "expert", log=True))[0]
    assert [(row["pattern"], row["rank"]) for row in rows] == [("straight", "7")]


@pytest.mark.parametrize(
    ("game", "deals", "phases"),
    [
        (sy.game("doudizhu", auction="grab"), 3, {"bidding"}),
        (sy.game("zhengshangyou", tribute=True), 3, {"paying", "returning"}),
        (sy.game("guandan"), None, {"paying", "returning"}),
        (sy.game("tractor"), None, {"naming", "burying"}),
    ],
)
def test_bids_burials_and_tribute_are_moves_too(game, deals, phases):
    run = sy.simulate_matches(game, 3, "random" if deals else "greedy", deals=deals, log=True)
    seen = set()
    for index, rows in rows_by(run, "match").items():
        match = run.replay(index)
        assert [row["move"] for row in rows] == [str(move) for move in match.moves]
        assert [row["seat"] for row in rows] == [
            now.turn for now in sy.Record(match).iter_matches()
        ][:-1]
        assert [row["ply"] for row in rows] == list(range(len(rows)))
        assert all((row["trick"] is None) == (row["phase"] != "playing") for row in rows)
        seen |= {row["phase"] for row in rows}
        if deals:
            totals = Counter()
            for (_, seat), payoff in {
                (it["deal"], it["seat"]): it["payoff"] for it in rows
            }.items():
                totals[seat] += payoff
            assert tuple(totals[seat] for seat in range(game.players)) == match.payoffs
    assert seen == {"playing", *phases}


def test_a_round_that_the_policies_open_logs_only_the_deal_that_fits():
    deals = sy.game("tractor").deals(trumps={1: 11})
    run = sy.simulate(deals, 10, "greedy", opening="policy", log=True)
    for deal, rows in zip(run.to_arrow().to_pylist(), rows_by(run).values(), strict=True):
        (burial,) = [row for row in rows if row["pattern"] == "bury"]
        assert (burial["move"], burial["seat"]) == (deal["kitty"], deal["dealer"])
        assert (burial["points"], burial["cards_left"]) == (deal["kitty_points"], 25)
        assert sum(row["phase"] == "playing" for row in rows) == deal["length"]


@pytest.mark.parametrize("name", GAMES)
def test_the_table_of_deals_says_how_each_began(name):
    source = GAMES[name].deals(level="7") if name == "tractor" else GAMES[name]
    run = sy.simulate(source, 40, seed=2)
    rows = run.to_arrow().to_pylist()
    assert list(rows[0]) == ["deal", *run.to_pandas().columns]
    for row in rows:
        start = source.deal(2, row["deal"])
        assert row["leader"] == start.turn
        assert row.get("level") == getattr(start, "level", None)
        assert row.get("trump") == getattr(start, "trump", None)
        assert row.get("kitty") == (str(getattr(start, "kitty", "")) or None)


def test_a_seat_trades_as_often_as_it_is_dealt_no_three():
    game = sy.game("puke", players=4)
    run = sy.simulate(game, 40_000, seed=3)
    held, cards, threes = len(game.deal(0).hands[0]), run.hands[0].sum(), run.hands[0, :, 0].sum()
    chance = np.prod([(cards - held - gone) / (cards - gone) for gone in range(threes)])
    assert run.traded.mean() == pytest.approx(chance, rel=0.06)
    assert (run.hands[..., 0][run.traded == 1] == 1).all()
    fresh = game.deal(3, int(run.traded.any(axis=1).argmax()))
    assert not sy.simulate(fresh, 1).traded.any()  # a state does not tell


def test_threads_and_batches_change_no_log():
    game, expert = (
        sy.game("tractor"),
        sy.ArrayPolicy(lambda it: it.best(it.scores), scores="expert"),
    )
    logs = [
        sy.simulate(game, 150, policy, threads=threads, log=True).log.to_arrow()
        for policy, threads in [("expert", 1), ("expert", 3), (expert, 2)]
    ]
    assert logs[0] == logs[1] == logs[2]


def test_a_log_is_saved_pickled_and_resumed_with_its_run(tmp_path):
    game = sy.game("puke")
    run = sy.simulate(game, 50, log=True)
    run.save(tmp_path / "run.npz")
    sy.simulate(game, 20, log=True, checkpoint=tmp_path / "so_far")
    resumed = sy.simulate(game, 50, log=True, checkpoint=tmp_path / "so_far")
    for again in sy.load(tmp_path / "run.npz"), pickle.loads(pickle.dumps(run)), resumed:
        assert again.log.to_arrow() == run.log.to_arrow()
    with pytest.raises(sy.Error, match="different run, with log"):
        sy.simulate(game, 50, checkpoint=tmp_path / "so_far")


def test_no_log_an_empty_one_and_one_that_is_too_large():
    game = sy.game("doudizhu")
    with pytest.raises(AttributeError, match="needs log=True"):
        _ = sy.simulate(game, 1).log
    table = sy.simulate(game, 0, log=True).log.to_arrow()
    assert (len(table), table.schema) == (0, sy.simulate(game, 1, log=True).log.to_arrow().schema)
    with pytest.raises(sy.Error, match="give log a path"):
        sy.simulate(game, 10**12, arrays=False, log=True)


def test_a_tournament_gives_each_deal_from_each_side(tmp_path):
    game, names = sy.game("doudizhu"), ["greedy", "random", "expert"]
    study = sy.tournament(game, names, 200, seed=4)
    rows = study.to_arrow().to_pandas()
    assert len(rows) == 3 * 200 * 2
    for (first, second), some in rows.groupby(["first", "second"]):
        figures = study.rows[f"{first} v {second}"]
        assert some.first_won.mean() == pytest.approx(figures["first_wins"].mean)
        landlord = sy.simulate(game, 200, [second, first, first], seed=4)
        assert some[some.side == 0].second_payoff.tolist() == landlord.payoffs[:, 0].tolist()
    study.save(tmp_path / "study.npz")
    assert sy.load(tmp_path / "study.npz").to_arrow() == study.to_arrow()
    with pytest.raises(sy.Error, match="only a tournament"):
        sy.pattern_frequencies(game, 10).to_arrow()
