"""Runs and studies that start from a position, a view or constrained deals."""

import pickle
import shutil
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import shangyou as sy
from cli_support import record as answer
from cli_support import refusal, text

DOU_DIZHU, TRACTOR = sy.game("doudizhu"), sy.game("tractor")
DECK = [rank + suit for suit in "SHDC" for rank in "23456789TJQKA"] + ["B", "R"]
DEALT = TRACTOR.deal(1)
WITH_KITTY = f"{DEALT.hands[DEALT.dealer]} {DEALT.kitty}"
MID_ROUND = sy.replay(TRACTOR, 0, "greedy").view(2, 30)
SOURCES = {
    "deals": TRACTOR.deals(level="7", trump="none", dealer=3, holds={1: "R R"}, trumps={1: (3, 5)}),
    "state": DOU_DIZHU.deal(2).after(DOU_DIZHU.deal(2).legal_moves()[0]),
    "view": MID_ROUND,
    "climbing view": DOU_DIZHU.view("3355678899TJQKA22", 1, moves=["44"]),
    "opening": TRACTOR.opening_view(WITH_KITTY, trump=DEALT.trump),
}


def counted(hand, faces):
    return [Counter(hand)[face] for face in faces]


@pytest.mark.parametrize("name", SOURCES)
def test_a_run_replays_saves_and_resumes(name, tmp_path):
    source, checkpoint = SOURCES[name], tmp_path / "run"
    run = sy.simulate(source, 12, "expert", threads=2)
    sy.simulate(source, 5, "expert", checkpoint=checkpoint)
    resumed = sy.simulate(source, 12, "expert", checkpoint=checkpoint)
    for same in (resumed, sy.load(checkpoint), pickle.loads(pickle.dumps(run))):
        assert same.source == source
        assert np.array_equal(same.length, run.length)
        assert same.replay(9) == run.replay(9)
    record = run.replay(9)
    assert record.states()[-1].payoffs == tuple(run.payoffs[9])
    faces = DECK if source.game == TRACTOR else "3456789TJQKA2BR"
    assert run.hands[9].tolist() == [counted(hand, faces) for hand in record.start.hands]
    with pytest.raises(sy.Error, match="different run"):
        sy.simulate(source.game, 12, "expert", checkpoint=checkpoint)


@pytest.mark.parametrize("belief", [False, True])
def test_a_view_is_dealt_as_it_is_sampled_and_keeps_its_history(belief, tmp_path):
    lengths = []

    def first_move(view):
        lengths.append(len(view.history))
        return next(view.iter_moves())

    run = sy.simulate(MID_ROUND, 4, first_move, seed=3, belief=belief)
    worlds = MID_ROUND.sample(4, seed=3, belief=belief)
    assert min(lengths) == 30
    assert [run.replay(index).start for index in range(4)] == worlds
    assert sy.replay(MID_ROUND, 2, seed=3, belief=belief).start == worlds[2]

    checkpoint = tmp_path / "run"
    sy.simulate(MID_ROUND, 4, seed=3, belief=belief, checkpoint=checkpoint)
    assert run.belief == sy.load(checkpoint).belief == belief
    assert sy.load(checkpoint).replay(3).start == worlds[3]
    with pytest.raises(sy.Error, match="different run, with worlds"):
        sy.simulate(MID_ROUND, 8, seed=3, belief=not belief, checkpoint=checkpoint)


def test_believed_deals_need_the_release_that_drew_them(monkeypatch):
    believed, fair = (sy.simulate(MID_ROUND, 2, belief=belief) for belief in (True, False))
    monkeypatch.setattr(sys.modules["shangyou._runs.results"], "__version__", "99.0")
    assert fair.replay(1).start == MID_ROUND.sample(2)[1]
    for again in (lambda: believed.replay(1), lambda: believed.hands):
        with pytest.raises(sy.Error, match="needs the bots of shangyou"):
            again()


def test_a_run_from_a_view_keeps_the_deals_of_release_0_2(tmp_path):
    """That release ignored the history, and wrote `sy.simulate(view, 20, seed=3).save(...)`."""
    path = shutil.copy(Path(__file__).parent / "fixtures/0.2.0/run_from_view.npz", tmp_path)
    stored = sy.load(path)
    view = stored.source
    assert len(view.history) == 40
    assert not np.array_equal(sy.simulate(view, 20, seed=3).points, stored.points)
    resumed = sy.simulate(view, 30, seed=3, checkpoint=path)
    assert np.array_equal(resumed.points[:20], stored.points)
    for run in (stored, pickle.loads(pickle.dumps(stored)), resumed, sy.load(path)):
        records = [run.replay(index) for index in range(run.deals)]
        assert [record.states()[-1].points for record in records] == run.points.tolist()
        assert run.hands[7].tolist() == [counted(hand, DECK) for hand in records[7].start.hands]


@pytest.mark.parametrize("name", ["doudizhu", "tractor"])
def test_a_checkpoint_of_release_0_2_resumes_from_a_view_that_now_has_bids(name, tmp_path):
    """It was written by `sy.simulate(view, 10, seed=3, checkpoint=...)`."""
    match = sy.Match(sy.game(name), 3)
    while match.phase != "playing":
        burying = match.phase == "burying"
        match = match.after([*match.hands[match.turn]][:8] if burying else match.legal_moves()[-1])
    for _ in range(9):
        moves = match.iter_moves() if name == "tractor" else reversed(match.legal_moves())
        match = match.after(next(moves))
    fixture = Path(__file__).parent / f"fixtures/0.2.0/run_from_{name}_match.npz"
    path, view = shutil.copy(fixture, tmp_path), match.view(1)
    assert view.bids
    shuffled = sy.simulate(match.state.view(1), 30, seed=3, belief=False)
    assert np.array_equal(sy.load(path).length, shuffled.length[:10])
    assert np.array_equal(sy.load(path).payoffs, shuffled.payoffs[:10])
    for deals in (20, 30):
        resumed = sy.simulate(view, deals, seed=3, checkpoint=path)
        assert not resumed.belief
        assert np.array_equal(resumed.payoffs, shuffled.payoffs[:deals])
    assert np.array_equal(sy.load(path).hands, shuffled.hands)


@pytest.mark.parametrize("name", ["shengji", "tractor"])
@pytest.mark.parametrize("opening", ["fixed", "policy"])
def test_any_level_trump_and_dealer(name, opening):
    game = sy.game(name)
    given = sy.replay(game.deals(level="K", trump="H", dealer=1), 0, "expert", opening=opening)
    assert (given.start.level, given.start.trump, given.start.turn) == ("K", "H", 1)
    run = sy.simulate(game.deals(level=5, trumps={2: 12}), 30, "expert", opening=opening)
    starts = [run.replay(index).start for index in range(30)]
    assert {state.level for state in starts} == {"5"}
    assert len({state.trump for state in starts}) >= 4
    assert min(list(map(at.order.suit, at.hands[2])).count("trump") for at in starts) >= 12


@pytest.mark.parametrize("policy", ["random", "greedy", "expert"])
def test_the_policies_open_as_in_a_match(policy):
    run = sy.simulate(TRACTOR, 3, policy, seed=6, opening="policy")
    match = sy.Match(TRACTOR, 6, 2)
    while match.state is None:
        match = match.after(match.choice(policy))
    start = run.replay(2).start
    if policy == "random":  # whose choices come from another stream
        assert len(start.kitty) == 8
    else:
        assert start == match.state
    assert run.opening == "policy" and "The policies named trump" in str(run)


def test_a_better_burial_is_worth_wins():
    def dealers_share(opening):
        study = sy.first_player_edge([TRACTOR], 1500, "greedy", opening=opening)
        assert study.settings["opening"] == opening and study.notes[0] in str(study)
        return study.rows["tractor"]["win_share"]

    assert dealers_share("fixed").high < dealers_share("policy").low


def test_every_study_takes_constrained_deals(tmp_path):
    deals = DOU_DIZHU.deals(holds={0: "BR"})
    assert sy.pattern_frequencies(deals, 200).rows["rocket"]["seat_0"].mean == 1
    edges = sy.first_player_edge([DOU_DIZHU, deals], 1000).rows
    assert edges["holds={0: 'BR'}"]["change"].low > 0
    study = sy.tournament(deals, ["greedy", "random"], 20)
    assert study.settings["constraints"] == {"holds": [[0, "BR"]]}
    deals = sy.game("doudizhu", players=2).deals(holds={0: "3333444455556"})
    puzzles = sy.find_puzzles(deals, 12, 3, node_limit=1)
    puzzles.save(tmp_path / "puzzles")
    assert sy.load(tmp_path / "puzzles").source == deals
    state = sy._core.deal_endgame(deals, 12, 0, 0)
    assert sum(map(str(state.hands[0]).count, "345")) >= 4


@pytest.mark.parametrize(
    ("source", "opening", "message"),
    [
        (DOU_DIZHU, "policy", "only a fresh deal of Sheng Ji"),
        (DEALT, "policy", "only a fresh deal of Sheng Ji"),
        (TRACTOR, "expert", "opening must be fixed or policy"),
    ],
)
def test_a_bad_opening_is_refused(source, opening, message):
    with pytest.raises(sy.Error, match=message):
        sy.simulate(source, 1, opening=opening)


@pytest.mark.parametrize(
    ("arguments", "source", "keywords"),
    [
        (["doudizhu --given 0:holds=BR"], DOU_DIZHU.deals(holds={0: "BR"}), {}),
        (["doudizhu 3355678899TJQKA22 --seat 1 --moves 44"], SOURCES["climbing view"], {}),
        (["doudizhu", "35K;4A;66"], DOU_DIZHU.position(["35K", "4A", "66"]), {}),
        (["tractor --trump", DEALT.trump, WITH_KITTY], SOURCES["opening"], {}),
        (
            ["tractor --level 7 --opening policy --given", "1：trumps = 8-10"],
            TRACTOR.deals(level="7", trumps={1: (8, 10)}),
            {"opening": "policy"},
        ),
    ],
)
def test_the_command_takes_each_source(arguments, source, keywords):
    found = answer(f"simulate -n 50 {arguments[0]}", *arguments[1:])
    run = sy.simulate(source, 50, **keywords)
    assert found["overall"]["length"]["mean"] == run.summary.overall["length"].mean
    assert found.get("opening") == run.opening


def test_the_commands_say_how_rounds_were_opened():
    assert "A fixed rule named trump" in text("simulate tractor -n 5")
    assert "The policies named" in text("study edge tractor -n 5 --opening policy --level 9")
    assert "100.00%" in text("study patterns doudizhu -n 5 --given 0:holds=BR")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate doudizhu --given BR", "SEAT:NAME=VALUE"),
        ("simulate doudizhu --given 0:bombs=many", "a least number"),
        ("simulate doudizhu --given 0:trumps=3", "does not apply to doudizhu"),
        ("simulate doudizhu --given 0:bombs=1 --given 0:bombs=2", "twice"),
        ("simulate doudizhu --moves 3", "needs a hand"),
        ("simulate doudizhu 3 4 5 --given 0:bombs=1", "cannot go with hands"),
        ("simulate tractor --matches 1 --level 5", "cannot go with --level"),
        ("study patterns puke --level 5", "--level does not apply"),
    ],
)
def test_flags_that_do_not_fit_are_refused(command, message):
    assert message in refusal(command)
