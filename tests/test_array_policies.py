"""The expert's scores in `Tables`, and functions of a step as policies."""

import pickle

import numpy as np
import pytest

import shangyou as sy

GAMES = {
    "doudizhu": sy.game("doudizhu"),
    "free kickers": sy.game("doudizhu", kickers="free"),
    "zhengshangyou": sy.game("zhengshangyou"),
    "wild": sy.game("zhengshangyou", wild=["B", "R"]),
    "paodekuai": sy.game("paodekuai"),
    "puke": sy.game("puke"),
    "guandan": sy.game("guandan", level="random"),
    "tractor": sy.game("tractor"),
    "shengji": sy.game("shengji"),
}
WITH_OPENINGS = {
    "doudizhu": (sy.game("doudizhu", auction="grab"), 2),
    "tribute": (sy.game("zhengshangyou", tribute=True), 3),
    "guandan": (sy.game("guandan"), None),
    "tractor": (sy.game("tractor"), None),
    "shengji": (sy.game("shengji"), None),
}
EXTRAS = {"played": True, "recent": 3, "hands": True}


def highest(step):
    return step.best(step.scores)


def scrambled(step):
    """Any change in what a table shows changes its choice."""
    shown = step.observations, step.seats, step.played, step.recent, step.hands
    cells = np.column_stack([part.reshape(len(step.seats), -1) for part in shown]).astype(np.int64)
    mixed = cells @ np.random.default_rng(0).integers(1 << 20, size=cells.shape[1])
    return step.actions[step.offsets[:-1] + mixed % np.diff(step.offsets)]


EXPERT = sy.ArrayPolicy(highest, scores="expert", size=50)


def moves_of(run):
    return run.log.to_arrow()["move"].to_pylist()


@pytest.mark.parametrize("name", GAMES)
def test_the_highest_scores_play_the_expert(name):
    runs = (sy.simulate(GAMES[name], 120, it, seed=3, log=True) for it in (EXPERT, "expert"))
    assert moves_of(next(runs)) == moves_of(next(runs))


@pytest.mark.parametrize("name", GAMES)
def test_a_table_that_takes_its_highest_scores_is_the_experts_deal(name):
    tables = sy.Tables(GAMES[name], 20, seed=3, scores="expert")
    step, first = tables.reset(), {}
    while len(first) < 20:
        assert step.scores.shape == step.actions.shape
        assert np.isfinite(step.scores).all()
        step = tables.step(highest(step))
        for table in np.flatnonzero(step.done):
            first.setdefault(table, step.rewards[table].tolist())
    assert [first[at] for at in range(20)] == sy.simulate(
        GAMES[name], 20, "expert", 3
    ).payoffs.tolist()


def test_scores_are_the_logits_of_move_scores():
    tables = sy.Tables(GAMES["doudizhu"], 1, scores="expert")
    step, view = tables.reset(), tables.state(0).view(0)
    chances = np.exp(step.scores - step.scores.max())
    expected = [sy.move_scores(view)[move] for move in view.legal_moves()]
    assert chances / chances.sum() == pytest.approx(expected, abs=1e-4)


def test_the_expert_except_that_it_keeps_its_bombs():
    def keeps_bombs(step):
        return step.best(np.where(step.features[:, 15] == 13, -np.inf, step.scores))

    policy = sy.ArrayPolicy(keeps_bombs, scores="expert")
    runs = (sy.simulate(GAMES["doudizhu"], 300, it, log=True) for it in (policy, "expert"))
    ours, usual = (set(run.log.to_arrow()["pattern"].to_pylist()) for run in runs)
    assert "bomb" in usual - ours


@pytest.mark.parametrize("name", ["doudizhu", "guandan", "tractor"])
def test_a_policy_is_shown_just_what_the_tables_showed_it(name):
    tables = sy.Tables(GAMES[name], 6, seed=8, **EXTRAS)
    step, first = tables.reset(), {}
    while len(first) < 6:
        step = tables.step(scrambled(step))
        for table in np.flatnonzero(step.done):
            first.setdefault(table, step.rewards[table].tolist())
    policy = sy.ArrayPolicy(scrambled, **EXTRAS)
    run = sy.simulate(GAMES[name], 6, policy, seed=8)
    assert [first[table] for table in range(6)] == run.payoffs.tolist()
    assert list(run.replay(2).states()[-1].payoffs) == first[2]


@pytest.mark.parametrize("openings", [False, True])
@pytest.mark.parametrize("name", ["doudizhu", "tractor"])
def test_as_a_bot_at_the_tables_it_plays_as_the_expert_does(name, openings):
    def steps(bot, threads):
        bots = [bot, None, "greedy", bot][: GAMES[name].players]
        tables = sy.Tables(GAMES[name], 40, 1, threads, bots=bots, openings=openings)
        step = tables.reset()
        for _ in range(70):
            step = tables.step(step.actions[step.offsets[1:] - 1])
            yield step.observations.tolist(), step.rewards.tolist(), step.seats.tolist()

    expected = list(steps("expert", 1))
    assert any(np.any(rewards) for _, rewards, _ in expected)
    assert list(steps(sy.ArrayPolicy(highest, scores="expert", size=7), 2)) == expected


@pytest.mark.parametrize("name", WITH_OPENINGS)
def test_the_highest_scores_open_as_the_expert_does(name):
    game, deals = WITH_OPENINGS[name]
    policy = sy.ArrayPolicy(highest, scores="expert", openings=True)
    runs = (sy.simulate_matches(game, 2, it, deals=deals, log=True) for it in (policy, "expert"))
    assert moves_of(next(runs)) == moves_of(next(runs))


@pytest.mark.parametrize("name", WITH_OPENINGS)
def test_any_actions_get_through_the_openings(name):
    game = WITH_OPENINGS[name][0]
    tables = sy.Tables(game, 30, openings=True, scores="expert", **EXTRAS)
    plain, layout = sy.Encoding(game), tables.encoding.layout
    assert layout.items() > plain.layout.items()
    assert (tables.encoding.features[: plain.action_count] == plain.features).all()
    step, rng, phases, deals = tables.reset(), np.random.default_rng(0), 0, 0
    for _ in range(500):
        phases = phases + step.observations[:, layout["phase"]].sum(axis=0)
        assert (step.hands[:, 0] == step.observations[:, layout["hand"]]).all()
        step = tables.step(step.best(rng.random(len(step.actions))))
        assert not step.rewards.sum(axis=1).any()
        deals += step.done.sum()
    expected = {"doudizhu": [0], "tractor": [1, 2], "shengji": [1]}.get(name, [3, 4])
    assert np.flatnonzero(phases).tolist() == expected
    assert deals > 30


def test_an_auction_sets_the_landlord_and_multiplies_the_rewards():
    tables = sy.Tables(GAMES["doudizhu"], 30, openings=True, scores="expert")
    step = tables.reset()
    with pytest.raises(sy.Error, match="no state until"):
        tables.state(0)
    bidders, step = step.seats, tables.step(step.actions[step.offsets[1:] - 1])  # each bids 3
    assert (step.seats == bidders).all()
    assert len(set(bidders)) == 3
    while not step.done.any():
        step = tables.step(highest(step))
    table = step.done.argmax()
    rewards = np.roll(step.rewards[table], -bidders[table])
    assert rewards[0] == -2 * rewards[1] == -2 * rewards[2]
    assert rewards[1] % 3 == 0


def test_it_chooses_from_one_view_and_pickles():
    policy = pickle.loads(pickle.dumps(EXPERT))
    record = sy.replay(GAMES["tractor"], 0, "expert")
    for index, state in enumerate(record.states()[:12]):
        view = record.view(state.turn, index)
        assert sy.choose(view, policy) == policy(view) == record.moves[index]
    with pytest.raises(sy.Error, match="reads hands cannot choose from a view"):
        sy.choose(view, sy.ArrayPolicy(scrambled, **EXTRAS))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda step: 1 / 0, "in deal 0 and 4 more, the policy of seat 0 raised ZeroDivisionError"),
        (lambda step: step.actions[:2], "table 2 has no action"),
        (lambda step: np.full(5, 27471), "table 0: action 27471 is not legal for seat 0"),
        (lambda step: step.best(step.scores), "scores must be a number for each"),
    ],
)
def test_a_faulty_function_is_named(function, message):
    with pytest.raises(sy.Error, match=message):
        sy.simulate(GAMES["doudizhu"], 5, sy.ArrayPolicy(function))


def test_bad_arguments():
    game = GAMES["tractor"]
    with pytest.raises(sy.Error, match="expert"):
        sy.Tables(game, 1, scores="greedy")
    with pytest.raises(sy.Error, match="take only a game"):
        sy.Tables(game, 1, levels="all", openings=True)
    with pytest.raises(TypeError, match="openings=True"):
        sy.Opener(EXPERT)
    made = []
    meddler = sy.ArrayPolicy(
        lambda step: made[0].reset() if made else highest(step), scores="expert"
    )
    made.append(sy.Tables(game, 8, bots=[meddler, None, None, None]))
    with pytest.raises(sy.Error, match="used the tables that it plays at"):
        made[0].reset()
