"""Believed worlds keep every hard fact, and are nearer to the truth than fair shuffles.

The networks are retrained now and then, so each comparison leaves a wide margin.
"""

import random
from collections import Counter
from itertools import islice
from statistics import mean

import numpy as np
import pytest

import generators
import shangyou as sy
import shengji_generators
import weights_format

DOU_DIZHU, TRACTOR = sy.game("doudizhu"), sy.game("tractor")
GUANDAN = sy.game("guandan", level="random")


def assert_worlds_give(view):
    for world in view.sample(3, belief=True):
        assert world.view(view.seat) == view
        assert view.game.position(**world.arguments()) == world


def check_views_of(record, rng):
    """Anyone's, from the first lead to the end, with all, some and none of its history."""
    states = record.states()
    for made in (0, *rng.choices(range(len(states)), k=3), len(record.moves)):
        seat, joined = rng.randrange(record.start.game.players), rng.randint(0, made)
        later = [at - joined for at in record.revokes if joined <= at < made]
        assert_worlds_give(record.view(seat, made))
        assert_worlds_give(states[made].view(seat))
        if joined < made:
            moves = record.moves[joined:made]
            assert_worlds_give(sy.Record(states[joined], moves, revokes=later).view(seat))


@pytest.mark.parametrize("name", generators.CLIMBING)
def test_climbing_worlds_give_the_view_under_any_rules(name):
    rng = random.Random(name)
    for index in range(25):
        game, rules = generators.random_game(rng, name)
        cards = rng.choice([6, 20, 40])
        made_up = generators.engine_state(game, generators.random_position(rng, rules, cards))
        for start in (game.deal(index), made_up):
            check_views_of(sy.replay(start, index, rng.choice(["random", "greedy"])), rng)


@pytest.mark.parametrize(("players", "decks"), shengji_generators.TABLES)
def test_shengji_worlds_give_the_view_under_any_rules(players, decks):
    rng = random.Random(f"{players} {decks}")
    for index in range(6):
        game, rules = shengji_generators.random_game(rng, players, decks)
        crowded = shengji_generators.crowded_deal(rng, rules, 6)
        for start in (game.deal(index), shengji_generators.engine_state(game, crowded)):
            check_views_of(shengji_generators.rough_round(start, rng), rng)


@pytest.mark.parametrize(
    "state",
    [
        sy.game("puke", players=10, decks=3, jokers="wild").deal(0),
        sy.game("puke", players=2, decks=3).deal(0),
        sy.game("puke", players=2, decks=3).position(["3" * 11 + "456789TJQKA2" * 11, "3K"]),
        sy.game("zhengshangyou", players=10).deal(0),
        sy.game("zhengshangyou", players=2).position(["4", "3" * 4 + "56789TJQKA2" * 4 + "BR"]),
    ],
    ids=["ten seats", "half of three decks", "a huge hand", "tiny hands", "a huge opponent"],
)
def test_the_largest_tables_and_hands(state):
    record = sy.replay(state, 0, "level:4")
    for made in range(0, len(record.moves), len(record.moves) // 4 + 1):
        turn = record.states()[made].turn
        assert_worlds_give(record.view((turn + 1) % state.game.players, made))
        advice = sy.advise(record.view(turn, made), 2, node_limit=0, threads=1)
        assert all(0 <= row.estimate <= state.game.players for row in advice)


@pytest.mark.parametrize("game", [DOU_DIZHU, TRACTOR, GUANDAN])
def test_world_i_depends_on_the_seed_and_i_alone(game):
    view = sy.replay(game, 0, "greedy").view(1, 9)
    worlds = view.sample(5, 3, belief=True)
    assert worlds[:2] == view.sample(2, 3, belief=True) != view.sample(2, 4, belief=True)
    assert worlds != view.sample(5, 3) == view.sample(5, 3, belief=False)
    one, three = (sy.simulate(view, 200, threads=threads) for threads in (1, 3))
    assert np.array_equal(one.hands, three.hands) and np.array_equal(one.length, three.length)


def endings(game, deals):
    """Each deal's first lead against a seat that is nearly out, and whether the leader won."""
    for index in range(deals):
        record = sy.replay(game, index, "expert", seed=7)
        states = record.states()
        for made, state in enumerate(states):
            if state.finish_order:
                break
            held = [len(hand) for seat, hand in enumerate(state.hands) if seat != state.turn]
            if not state.to_beat and min(held) <= 4:
                yield record.view(state.turn, made), states[-1].finish_order[0] == state.turn
                break


@pytest.mark.parametrize(
    ("game", "deals"), [(sy.game("zhengshangyou"), 1500), (sy.game("puke", play_on=False), 700)]
)
def test_the_chances_in_endings_come_true(game, deals):
    views, wins = zip(*endings(game, deals), strict=True)

    def hope(belief):
        runs = (
            (view.seat, sy.simulate(view, 8, "expert", seed, threads=1, belief=belief))
            for seed, view in enumerate(views)
        )
        return mean(np.mean(run.winner == seat) for seat, run in runs) - mean(wins)

    believed, fair = hope(True), hope(False)
    assert abs(believed) < 0.07
    assert fair > max(believed, 0) + 0.05


def guandan_middles(deals):
    """Each deal's mover once 40 cards have gone, with the true state."""
    for index in range(deals):
        record = sy.replay(GUANDAN, index, "expert", seed=7)
        states = record.states()
        made = next(at for at, state in enumerate(states) if sum(map(len, state.hands)) <= 68)
        if not (truth := states[made]).finish_order:
            yield record.view(truth.turn, made), truth


def test_guandans_worlds_are_as_hard_to_win_as_the_true_ones():
    def wins(source, seat, deals, seed):
        return np.mean(sy.simulate(source, deals, "expert", seed, threads=1).winner % 2 == seat % 2)

    hopes = [
        wins(view, view.seat, 2, seed) - wins(truth, view.seat, 1, seed)
        for seed, (view, truth) in enumerate(guandan_middles(1500))
    ]
    assert abs(mean(hopes)) < 0.04


def test_guandans_worlds_keep_what_is_known_of_the_wild_card():
    game = sy.game("guandan", level="7")
    view = game.position(["3S 4S", "7H 9D", "7H 2C", "6S 8H"]).view(0)
    for world in view.knowing(1, holds="7H").knowing(3, lacks="7H").sample(200, belief=True):
        assert world.view(0) == view
        assert "7H" in world.hands[1] and "7H" not in world.hands[3]


@pytest.mark.parametrize("name", sy.game_names())
def test_the_belief_places_more_cards_rightly(name):
    placed = Counter()
    for index in range(40):
        record = sy.replay(sy.game(name), index, "expert", seed=9)
        made = len(record.moves) // 2
        truth = record.states()[made]
        view, hands = record.view(truth.turn, made), [*map(Counter, truth.hands)]
        for belief in (False, True):
            for world in view.sample(10, index, belief=belief):
                for hand, true in zip(world.hands, hands, strict=True):
                    placed[belief] += (Counter(hand) & true).total()
    assert placed[True] > placed[False]


def test_a_high_bid_tells_of_high_cards():
    def landlords_tops(bids):
        worlds = DOU_DIZHU.view("3355678899TJQKA22", 1, bids=bids).sample(1000, belief=True)
        return mean(sum(card in "2BR" for card in world.hands[0]) for world in worlds)

    assert landlords_tops([(0, 3)]) > landlords_tops(None) + 0.15
    assert landlords_tops([(0, 3)]) > landlords_tops([(2, 2), (0, 3)]) + 0.1


def first_leads(count):
    """An attacker's view in matches that experts have opened."""
    for seed in range(count):
        match = sy.Match(TRACTOR, seed)
        while match.phase != "playing":
            match = match.after(match.choice("expert"))
        yield match.view((match.state.dealer + 1) % 4)


def test_a_dealer_does_not_bury_trumps():
    trumps = Counter()
    for view in first_leads(8):
        for belief in (False, True):
            for world in view.sample(20, belief=belief):
                trumps[belief] += [*map(world.order.suit, world.kitty)].count("trump")
    assert trumps[True] < trumps[False] / 2


def test_the_dealers_bid_is_in_its_hand_or_its_kitty():
    for view in first_leads(8):
        for world in view.sample(20, belief=True):
            held = Counter([*world.hands[view.dealer], *world.kitty])
            assert all(Counter(bid) <= held for seat, bid in view.bids if seat == view.dealer)


def ending_of(game, index, moves_left):
    record = sy.replay(game, index, "expert")
    made = len(record.moves) - moves_left
    return record.view(record.states()[made].turn, made)


def listed_and_drawn(view, deals):
    """The worth of the expert's move over all the worlds and over drawn ones, with its error."""
    advice = sy.advise(view, node_limit=0, threads=1)
    if not advice.exhaustive:
        return None
    run = sy.simulate(view, deals, "expert", threads=1)
    results = run.points if advice.objective == "points" else run.winner == view.seat
    listed = next(row.estimate for row in advice if row.move == sy.choose(view))
    return listed, results.mean(), results.std() / len(results) ** 0.5


@pytest.mark.parametrize(
    "game",
    [
        sy.game("zhengshangyou", play_on=False),
        sy.game("puke", players=3, play_on=False),
        sy.game("tractor", kitty=0),
    ],
    ids=lambda game: game.name,
)
def test_listed_worlds_weigh_as_much_as_they_are_drawn(game):
    found = (listed_and_drawn(ending_of(game, index, 8), 2000) for index in range(60))
    uncertain = list(islice((each for each in found if each and each[2]), 4))
    assert len(uncertain) == 4
    for listed, drawn, error in uncertain:
        assert listed == pytest.approx(drawn, abs=4.5 * error + 0.002)


def test_the_same_where_a_revoke_rules_out_some_deals():
    hands, trick = ["4C 5C", "5H 6C", "7H 7C", "3D 4D 5D"], ["AH", "3C", "3H"]
    state = TRACTOR.position(hands, turn=3, trump="S", trick=trick, revoked=[1])
    listed, drawn, error = listed_and_drawn(state.view(3), 40_000)
    assert listed == pytest.approx(drawn, abs=4.5 * error)


def test_a_blank_belief_weighs_worlds_as_a_fair_shuffle(tmp_path):
    path = tmp_path / "blank.net"
    path.write_bytes(weights_format.with_blank_belief(weights_format.built_in(DOU_DIZHU)))
    view = DOU_DIZHU.position(["9QK", "4A6", "77J"]).view(0)

    def chances(**how):
        advice = sy.advise(view, node_limit=0, **how)
        assert advice.exhaustive
        return {row.move: row.estimate for row in advice}

    fair = chances(weights=path, belief=False)
    assert chances(weights=path) == pytest.approx(fair)
    assert chances() != pytest.approx(fair)
