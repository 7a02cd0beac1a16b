"""The sampler against every way of dealing the physical cards."""

from collections import Counter
from itertools import chain, combinations

import pytest

import hooks
import shangyou as sy
from frequencies import assert_distributed

TRACTOR, THREE_DECKS = sy.game("tractor"), sy.game("tractor", decks=3)


def deals(cards, sizes):
    """Every deal of the cards, with copies told apart. Those left over are not dealt."""
    if not sizes:
        yield ()
        return
    for chosen in combinations(range(len(cards)), sizes[0]):
        rest = [card for index, card in enumerate(cards) if index not in chosen]
        for others in deals(rest, sizes[1:]):
            yield ([cards[index] for index in chosen], *others)


def enumerated(view):
    """Each state that gives the view, with the number of physical deals behind it."""
    game, seat, facts = view.game, view.seat, view._arguments()
    shengji = "level" in facts
    shown = view.shown if shengji else [view.shown, *[""] * (game.players - 1)]
    known = [list(view.hand if other == seat else shown[other]) for other in range(game.players)]
    hidden = Counter(view.unseen) + Counter(view.hand) - Counter(chain(*known))
    sizes = [size - len(cards) for size, cards in zip(view.sizes, known, strict=True)]
    buried = facts.get("buried", 0) if shengji and view.kitty is None else 0
    facts = {name: facts[name] for name in facts.keys() - {"hand", "seat", "sizes", "buried"}}
    facts.setdefault("played", "")
    found = Counter()
    for *dealt, kitty in deals(list(hidden.elements()), [*sizes, buried]):
        hands = [old + new for old, new in zip(known, dealt, strict=True)]
        try:
            state = game.position(hands, **facts, **({"kitty": kitty} if buried else {}))
        except sy.PositionError:
            continue
        if state.view(seat) == view:
            found[state] += 1
    return found


def with_undealt(hands, undealt):
    game = sy.game("zhengshangyou", players=len(hands))
    gone = Counter(game.position(hands).played) - Counter(undealt)
    return game.position(hands, played=list(gone.elements()))


VIEWS = {
    "undealt": with_undealt(["3", "445", "56"], "47").view(0),
    "shown": sy.game("doudizhu").position(["4456", "3", "457"], shown="4").view(1),
    "threes": sy.game("puke", players=4).position(["3", "334", "35", "3345"]).view(0),
    "voids": TRACTOR.position(
        ["AH KH", "3C 3C", "5H 4D", "5H 4C"],
        trump="S",
        dealer=1,
        kitty="4D 3S",
        lacks=[(1, "H", 1), (2, "C", 1), (3, "D", 1)],
    ).view(0),
    "no pairs": THREE_DECKS.position(
        ["AH KH QH", "3C 4C 5H", "3C 3C 5H", "4C 4C 5H"],
        trump="S",
        shown=["", "", "3C", ""],
        lacks=[(1, "C", 2), (2, "C", 3), (3, "H", 2)],
    ).view(0),
    "broken pair": TRACTOR.position(
        ["AC 3H", "5C 7H", "3C 4H 7H 8H", "AH KH QH JH"],
        turn=2,
        trump="S",
        trick=["9H 9H", "3H 4H"],
    ).view(3),
    "broken tractor": TRACTOR.position(
        ["5H 5H", "7C 7C", "6H 8C", "3D 3D 4D 4D 5D 5D"],
        turn=3,
        trump="S",
        trick=["AH AH KH KH", "4H 4H 8H 8H", "3H 9H TH JH"],
    ).view(3),
    "revoke": TRACTOR.position(
        ["4C 5C", "5H 6C", "7H 7C", "3D 4D 5D"],
        turn=3,
        trump="S",
        trick=["AH", "3C", "3H"],
        revoked=[1],
    ).view(3),
}


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_samples_and_worlds_match_enumeration(view):
    expected = enumerated(view)
    assert_distributed(view.sample(20_000, seed=1), expected)
    chances = {state: ways / expected.total() for state, ways in expected.items()}
    worlds = hooks.worlds(view, len(expected))
    assert len(worlds) == len(expected)
    assert dict(worlds) == pytest.approx(chances)
    assert hooks.worlds(view, len(expected) - 1) is None


def test_the_tightest_voids_do_not_stall():
    """Each seat can hold one suit alone: a plain shuffle would never hit on it."""
    suits = "SHDC"
    state = TRACTOR.position(
        [[rank + suit for rank in "3456789TJQKA" * 2] for suit in suits],
        lacks=[(seat, suit, 1) for seat in range(4) for suit in suits if suit != suits[seat]],
    )
    assert set(state.view(0).sample(200)) == {state}
    assert hooks.worlds(state.view(0), 1) == [(state, 1)]


def test_whole_hands_without_pairs_do_not_stall():
    game = sy.game("tractor", players=6)
    facts = game.deal(0).view(1)._arguments()
    lacks = [(seat, suit, 2) for seat in (0, 2, 3, 4, 5) for suit in "SHDC"]
    for state in game.view(**facts, lacks=lacks).sample(10):
        for seat in (0, 2, 3, 4, 5):
            plain = [card for card in state.hands[seat] if state.order.suit(card) != "trump"]
            assert len(plain) == len(set(plain))


def test_sample_i_depends_on_the_seed_and_i_alone():
    view = TRACTOR.deal(0).view(1)
    assert view.sample(5, seed=3)[:2] == view.sample(2, seed=3) != view.sample(2, seed=4)
    with pytest.raises(sy.Error, match="n must be"):
        view.sample(-1)
