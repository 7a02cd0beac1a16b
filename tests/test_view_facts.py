"""What a person adds to a view: cards that a seat holds or lacks, the unseen cards, and bids."""

import json
import pickle
import random
from collections import Counter

import pytest

import generators
import shangyou as sy
import shengji_generators

DOU_DIZHU, TRACTOR = sy.game("doudizhu"), sy.game("tractor")
HAND = "3355678899TJQKA22"
PEASANT = DOU_DIZHU.view(HAND, 1)
ENDING = TRACTOR.position(["KH QH 3C", "AH 4C 4C", "3H 6C 7C", "4H 8C 9C"], trump="S").view(0)
OPENING = " ".join(rank + suit for suit in "DC" for rank in "3456789TJQKA") + " R"


def copies_of(view):
    yield pickle.loads(pickle.dumps(view))
    yield sy.from_dict(json.loads(json.dumps(view.to_dict())))
    yield pickle.loads(pickle.dumps(sy.simulate(view, 1))).source


def assert_kept(view):
    """Equality leaves out the history, the bids and the facts."""
    for copy in copies_of(view):
        assert (copy, copy.history) == (view, view.history)
        assert (copy.bids, copy.facts) == (view.bids, view.facts)
        assert copy.sample(2, belief=True) == view.sample(2, belief=True)
    typed = eval(repr(view))
    assert (typed, typed.bids, typed.facts) == (view, view.bids, view.facts)


def random_record(rng, name):
    game = generators.any_game(rng, name)
    if name in generators.CLIMBING:
        return sy.replay(game, rng.randrange(99), "greedy")
    return shengji_generators.rough_round(game.deal(rng.randrange(99)), rng)


def seen_moves(record):
    """As `after` takes them, with failed throws and revokes marked."""
    return record.view(0)._unwound()[1]


def cards(text, view):
    return Counter(text.split() if hasattr(view, "trump") else text)


@pytest.mark.parametrize("name", [*generators.CLIMBING, "tractor"])
def test_true_facts_hold_in_every_world_as_the_play_goes_on(name):
    rng = random.Random(name)
    for _ in range(10):
        record = random_record(rng, name)
        states, moves = record.states(), seen_moves(record)
        made = rng.randrange(len(moves))
        viewer, *others = rng.sample(range(record.start.game.players), 2)
        view = record.view(viewer, made)
        for seat in others * 2:
            hand, unseen = list(states[made].hands[seat]), sorted(set(view.unseen))
            holds = rng.sample(hand, min(len(hand), 3))
            lacks = [face for face in rng.sample(unseen, min(len(unseen), 2)) if face not in hand]
            view = view.knowing(seat, holds=holds, lacks=lacks)
            for world in view.sample(2) + view.sample(2, belief=True):
                assert Counter(holds) <= Counter(world.hands[seat])
                assert not set(lacks) & set(world.hands[seat])
        later = min(made + rng.randint(0, 12), len(moves) - 1)
        view = view.after(*moves[made:later])
        assert view == states[later].view(viewer)
        for world in (states[later], *view.sample(2), *view.sample(2, belief=True)):
            assert world.view(viewer) == view
            for seat, holds, lacks in view.facts:
                held = Counter(world.hands[seat])
                assert cards(holds, view) <= held
                assert all(held[face] < copies for face, copies in cards(lacks, view).items())
        assert_kept(view)


def test_facts_are_used_up_by_the_cards_played():
    view = PEASANT.knowing(0, holds="44R", lacks="KK").knowing(2, lacks="B")
    assert view.facts == ((0, "44R", "KK"), (2, "", "B"))
    assert view == PEASANT and PEASANT.facts == ()
    assert view.after("4").facts == ((0, "4R", "KK"), (2, "", "B"))
    assert view.after("K", "pass", "pass", "44").facts == ((0, "R", "K"), (2, "", "B"))
    assert ENDING.knowing(1, holds="AH").after("KH", "AH").facts == ()


def test_lacking_a_pair_leaves_a_single():
    for view, pair, face in [(PEASANT, "44", "4"), (ENDING, "4C 4C", "4C")]:
        worlds = view.knowing(2, lacks=pair).sample(200)
        assert {[*world.hands[2]].count(face) for world in worlds} == {0, 1}


@pytest.mark.parametrize(
    ("view", "moves"),
    [
        (PEASANT.knowing(0, lacks="R"), ["R"]),
        (PEASANT.knowing(0, lacks="44"), ["44"]),
        (PEASANT.knowing(0, lacks="44"), ["4", "pass", "pass", "4"]),
        (PEASANT.knowing(2, holds="R"), ["R"]),
        (ENDING.knowing(1, lacks="AH"), ["KH", "AH"]),
        (ENDING.knowing(2, holds="AH"), ["KH", "AH"]),
        (ENDING.knowing(1, holds="AH"), ["KH", "4C"]),
        (ENDING.knowing(1, holds="AH"), ["KH QH"]),
    ],
)
def test_a_move_that_a_fact_rules_out_is_refused(view, moves):
    with pytest.raises(sy.IllegalMoveError):
        view.after(*moves)
    assert len(view._unwound()[0].after(*moves).history) == len(moves)


@pytest.mark.parametrize(
    ("view", "seat", "fact", "code"),
    [
        (PEASANT, 1, {"holds": "3"}, "own_hand"),
        (ENDING, 0, {"lacks": "AH"}, "own_hand"),
        (PEASANT, 3, {"holds": "4"}, "not_a_seat"),
        (PEASANT, 0, {"holds": "333"}, "too_many_copies"),
        (ENDING, 1, {"holds": "KH"}, "too_many_copies"),
        (PEASANT.knowing(2, holds="R"), 0, {"holds": "R"}, "too_many_copies"),
        (PEASANT, 0, {"holds": "A", "lacks": "A"}, "holds_what_it_lacks"),
        (ENDING, 1, {"holds": "AH", "lacks": "AH"}, "holds_what_it_lacks"),
        (PEASANT.knowing(2, lacks="R"), 0, {"lacks": "R"}, "no_deal_fits"),
        (ENDING, 1, {"lacks": "3H 4H AH 4C 6C 7C"}, "no_deal_fits"),
        (ENDING, 1, {"holds": "3H 4H AH 4C"}, "shown_too_many"),
        (sy.game("puke").deal(0).view(0), 1, {"lacks": "3"}, "holds_what_it_lacks"),
        (
            sy.game("puke", players=3).position(["3", "34", "35"]).view(0),
            1,
            {"holds": "45"},
            "no_three",
        ),
    ],
)
def test_impossible_facts_are_refused(view, seat, fact, code):
    with pytest.raises(sy.Error) as caught:
        view.knowing(seat, **fact)
    assert caught.value.code == code


def test_a_list_of_facts_is_checked_and_tells_of_the_hands_after_the_moves():
    assert DOU_DIZHU.view(HAND, 1, moves=["4"], facts=[(0, "4", "R")]).facts == ((0, "4", "R"),)
    with pytest.raises(sy.Error, match="a fact is a seat"):
        DOU_DIZHU.view(HAND, 1, facts=[(0, "R")])
    with pytest.raises(sy.Error, match="at most 256"):
        DOU_DIZHU.view(HAND, 1, facts=[(0, "R", "")] * 257)


def test_facts_that_place_every_card_give_the_solvers_values():
    state = DOU_DIZHU.position(["35KK2", "4AA", "66R"])
    advice = sy.advise(state.view(0).knowing(1, holds="4AA"))
    assert (advice.worlds, advice.method) == (1, "solver")
    assert {row.move: row.estimate for row in advice} == dict(sy.move_values(state))


@pytest.mark.parametrize(
    "view", [PEASANT.knowing(0, holds="BR"), ENDING.knowing(1, holds="AH 4C", lacks="3H")]
)
def test_no_seat_in_a_run_learns_the_viewers_facts(view):
    seen = []

    def spy(own):
        seen.append(own)
        return sy.choose(own, "greedy")

    sy.simulate(view, 2, spy)
    assert len({own.seat for own in seen}) > 1
    assert all(own.facts == () for own in seen if own.seat != view.seat)
    assert not any(any(own.shown) for own in seen)


def test_a_checkpoint_is_for_one_set_of_facts(tmp_path):
    sy.simulate(PEASANT.knowing(0, holds="R"), 2, checkpoint=tmp_path / "run")
    assert sy.load(tmp_path / "run").source.facts == ((0, "R", ""),)
    with pytest.raises(sy.Error, match="different run, with facts"):
        sy.simulate(PEASANT.knowing(2, holds="R"), 4, checkpoint=tmp_path / "run")


@pytest.mark.parametrize("name", [*generators.CLIMBING, "tractor"])
def test_the_unseen_cards_stand_for_those_played(name):
    rng = random.Random(name)
    for _ in range(10):
        record = random_record(rng, name)
        game, moves = record.start.game, seen_moves(record)
        made, seat = rng.randrange(len(moves)), rng.randrange(game.players)
        view = record.states()[made].view(seat)
        given = view._arguments() | {"played": None, "unseen": view.unseen}
        assert game.view(**given) == view
        later = moves[made : min(made + 5, len(moves) - 1)]
        after = view.after(*later)
        assert game.view(**given | {"hand": after.hand}, moves=later) == after


@pytest.mark.parametrize(
    ("game", "hand", "keywords", "code"),
    [
        (DOU_DIZHU, "34", {"unseen": "56", "played": "7", "sizes": [2, 1, 1]}, "played_and_unseen"),
        (TRACTOR, "3H", {"unseen": "4H 5H 6H", "played": "7H", "buried": 0}, "played_and_unseen"),
        (DOU_DIZHU, "34", {"unseen": "56"}, "needs_sizes"),
        (DOU_DIZHU, "3R", {"unseen": "5R", "sizes": [2, 1, 1]}, "too_many_copies"),
        (TRACTOR, "3H", {"unseen": "3H 3H 4H", "buried": 0}, "too_many_copies"),
        (DOU_DIZHU, "34", {"unseen": "5", "sizes": [2, 1, 1]}, "too_few_unseen"),
        (TRACTOR, "3H", {"unseen": "4H 5H", "buried": 0}, "too_few_unseen"),
    ],
)
def test_impossible_unseen_cards_are_refused(game, hand, keywords, code):
    with pytest.raises(sy.PositionError) as caught:
        game.view(hand, **keywords)
    assert caught.value.code == code


def test_typed_bids_are_kept_through_the_play():
    view = DOU_DIZHU.view(HAND, 1, bids=[(2, 1), (0, "2"), (1, "pass")], moves=["44"])
    assert [(seat, str(bid)) for seat, bid in view.bids] == [(2, "1"), (0, "2"), (1, "pass")]
    assert view.after("55").bids == view.bids
    assert PEASANT.bids is None and view == PEASANT.after("44")
    assert_kept(view)


def test_a_bid_in_shengji_shows_its_cards():
    bids = [(0, "2H"), (1, "pass"), (2, "2S 2S")]
    view = TRACTOR.view(OPENING, 1, trump="S", bids=bids, moves=["AH"])
    assert [(seat, str(bid)) for seat, bid in view.bids] == [(0, "2H"), (2, "2S 2S")]
    assert all([*world.hands[2]].count("2S") == 2 for world in view.sample(10, belief=True))
    assert_kept(view)


@pytest.mark.parametrize(
    ("game", "hand", "keywords", "message"),
    [
        (DOU_DIZHU, HAND, {"bids": []}, "a whole auction"),
        (DOU_DIZHU, HAND, {"bids": [(0, 1)]}, "a whole auction"),
        (DOU_DIZHU, HAND, {"bids": [(1, 3)]}, "that seat 0 wins"),
        (DOU_DIZHU, HAND, {"bids": [(2, 2), (0, 1)]}, "pass or 3, not 1"),
        (DOU_DIZHU, HAND, {"bids": [(1, 1), (0, 3)]}, "turn"),
        (DOU_DIZHU, HAND, {"bids": [(5, 3)]}, "seat of a bid"),
        (sy.game("zhengshangyou"), HAND + "B", {"bids": [(0, 3)]}, "have bidding"),
        (TRACTOR, OPENING, {"bids": [(2, "2H")], "trump": "S"}, "not the suit of the bid"),
        (TRACTOR, OPENING, {"bids": [(2, "2H"), (3, "2S")], "trump": "S"}, "stronger than 2H"),
        (TRACTOR, OPENING, {"bids": [(2, "3S")], "trump": "S"}, "a bid is copies of one 2"),
        (TRACTOR, OPENING, {"bids": [(2, "R R")]}, "too many"),
    ],
)
def test_impossible_bids_are_refused(game, hand, keywords, message):
    with pytest.raises(sy.Error, match=message):
        game.view(hand, 1, **keywords)


@pytest.mark.parametrize(
    "game",
    [
        DOU_DIZHU,
        sy.game("doudizhu", auction="grab"),
        TRACTOR,
        sy.game("shengji"),
        sy.game("tractor", players=6),
    ],
    ids=repr,
)
def test_the_views_of_a_match_keep_its_bids(game):
    rng = random.Random(repr(game))
    for seed in range(8):
        match = sy.Match(game, seed)
        while match.phase != "playing":
            match = match.after(match.choice("random" if seed % 2 else "expert"))
        for _ in range(3):
            view = match.view(rng.randrange(game.players))
            assert view.bids == match.view(0).bids is not None
            assert_kept(view)
            for _ in range(rng.randint(1, 2)):
                match = match.after(match.choice("greedy"))
