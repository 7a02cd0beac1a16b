"""One table's observations, action ids and masks."""

import hashlib
import itertools
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import shangyou as sy

RANKS = "3456789TJQKA2BR"
FACES = [rank + suit for suit in "SHDC" for rank in "23456789TJQKA"] + ["B", "R"]
LEAD = 54
GAMES = sy.game_names()


def texts(encoding):
    return ["".join(map(str.__mul__, RANKS, row)) or "pass" for row in encoding.features.tolist()]


def states(game, seed):
    state, rng = game.deal(seed), random.Random(seed)
    while not state.is_over:
        yield state
        state = state.after(rng.choice(list(itertools.islice(state.iter_moves(), 50))))
    yield state


def test_dou_dizhu_ids_are_rlcards():
    theirs = pytest.importorskip("rlcard.games.doudizhu.utils").ID_2_ACTION
    assert texts(sy.Encoding(sy.game("doudizhu"))) == theirs


def test_house_rules_only_add_dou_dizhu_ids():
    usual = texts(sy.Encoding(sy.game("doudizhu")))
    house = texts(sy.Encoding(sy.game("doudizhu", ban=["trio"], chain_top="2")))
    assert house[: len(usual)] == usual
    assert "JQKA2" in house[len(usual) :]


@pytest.mark.parametrize(
    ("name", "count", "digest"),
    [
        ("doudizhu", 27472, "2e27feb6d5c6"),
        ("zhengshangyou", 312, "81dafcb51684"),
        ("puke", 945, "aa3e928ec698"),
    ],
)
def test_ids_never_change(name, count, digest):
    moves = texts(sy.Encoding(sy.game(name)))
    assert len(set(moves)) == len(moves) == count
    assert hashlib.sha256(" ".join(moves).encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    "game",
    [
        sy.game("doudizhu"),
        sy.game("doudizhu", players=2, chain_top="2", min_straight=2, min_pair_chain=2),
        sy.game("zhengshangyou", players=5, allow=["trio", "plane_singles"], pass_locks=True),
        sy.game("puke"),
        sy.game("puke", players=2, decks=3, spare_threes=False, jokers="wild"),
    ],
    ids=repr,
)
def test_a_climbing_mask_is_the_legal_moves(game):
    encoding = sy.Encoding(game)
    for state in itertools.chain(*(states(game, seed) for seed in range(3))):
        view = state.view(state.turn or 0)
        legal, moves = np.flatnonzero(encoding.mask(view)), state.legal_moves()
        assert sorted(encoding.actions(view, move)[0] for move in moves) == legal.tolist()
        for move in moves:
            made = encoding.move(view, encoding.actions(view, str(move)))
            assert (made, made.pattern) == (move, move.pattern)


@pytest.mark.parametrize("decks", [2, 3])
@pytest.mark.parametrize("spare_threes", [True, False])
def test_every_puke_set_has_an_id(decks, spare_threes):
    bodies = ["", *(rank * n for rank in RANKS[:13] for n in range(1, 4 * decks + 1))]
    jokers = ["B" * small + "R" * big for small in range(decks + 1) for big in range(decks + 1)]
    encoding = sy.Encoding(sy.game("puke", decks=decks, spare_threes=spare_threes))
    assert set(texts(encoding)) == {body + extra or "pass" for body in bodies for extra in jokers}


def reach(encoding, view):
    """The moves that the masks lead to, taking cards in every order. None is a dead end."""
    moves, seen, drafts = set(), set(), [()]
    while drafts:
        draft = drafts.pop()
        allowed = np.flatnonzero(encoding.mask(view, draft)).tolist()
        assert allowed, f"{[FACES[action] for action in draft]} is a dead end in {view!r}"
        for action in allowed:
            longer = tuple(sorted((*draft, action)))
            if longer not in seen:
                seen.add(longer)
                if (move := encoding.move(view, [*draft, action])) is None:
                    drafts.append(longer)
                else:
                    moves.add(move)
    return {tuple(sorted(str(move).split())) for move in moves}


def accepted(state):
    hand = sorted(str(state.hands[state.turn]).split())
    sizes = [len(state.trick[0])] if state.trick else range(1, len(hand) + 1)
    subsets = {cards for size in sizes for cards in itertools.combinations(hand, size)}
    return {cards for cards in subsets if state.is_legal(" ".join(cards))}


def crowded_position(game, decks, rng):
    """Seats 0 and 1 share one suit, mostly in pairs and triples."""
    suit = rng.choice(
        [
            [rank + "H" for rank in "3456789TJQK"],
            ["TS", "JS", "QS", "KS", "AS", "2H", "2D", "2S", "B", "R"],
        ]
    )
    groups = [[face] * rng.choice([1, 2, 2, decks, decks]) for face in suit]
    cut = rng.randrange(len(groups) - 3)
    lead = [*itertools.chain(*groups[cut : cut + rng.randint(1, 4)])][:8]
    left = Counter(dict.fromkeys(suit, decks)) - Counter(lead)
    held = [face for face in left for _ in range(min(left[face], rng.choice([0, 1, 2, 2, 3, 3])))]
    others = [rank + suit for suit in "CD" for rank in "3456789TJQKA"] * decks
    rng.shuffle(others)
    held = held[: rng.choice([3, 10, 10, 10])]
    hands = [
        cards + [others.pop() for _ in range(10 - len(cards))] for cards in (lead, held, [], [])
    ]
    hands = [" ".join(hand) for hand in hands]
    start = game.position(hands, trump="S")
    if not start.is_legal(" ".join(lead)):
        return [start]
    hands[0] = " ".join(hands[0].split()[len(lead) :])
    return [start, game.position(hands, turn=1, trump="S", trick=[" ".join(lead)])]


@pytest.mark.parametrize("throws", [True, False])
@pytest.mark.parametrize("follow", ["pairs_only", "partial", "full"])
@pytest.mark.parametrize(("decks", "protect"), [(2, False), (3, False), (3, True), (3, "loose")])
def test_sheng_ji_masks_reach_exactly_the_legal_moves(decks, protect, follow, throws):
    game = sy.game(
        "tractor", decks=decks, protect_triples=protect, tractor_follow=follow, throws=throws
    )
    encoding, rng = sy.Encoding(game), random.Random(f"{decks} {follow} {throws}")
    for _ in range(25):
        for state in crowded_position(game, decks, rng):
            assert reach(encoding, state.view(state.turn)) == accepted(state), state


def test_the_mask_allows_a_throw_that_fails():
    game = sy.game("tractor")
    state = game.position(["KH QH", "AH 3S", "4C 5C", "6C 7C"], trump="S")
    encoding, view = sy.Encoding(game), state.view(0)
    actions = [FACES.index("QH"), FACES.index("KH"), LEAD]
    assert encoding.actions(view, "KH QH") == actions
    assert encoding.move(view, actions[:2]) is None
    assert str(state.after(encoding.move(view, actions)).trick[0]) == "QH"


@pytest.mark.parametrize("name", GAMES)
def test_observations_and_masks_are_blind_to_hidden_cards(name):
    game = sy.game(name)
    encoding, other_worlds = sy.Encoding(game), 0
    for state in itertools.islice(states(game, 1), 0, None, 3):
        for seat in range(len(state.hands)):
            view = state.view(seat)
            for world in view.sample(2, seed=seat):
                other_worlds += world != state
                assert np.array_equal(encoding.observe(world.view(seat)), encoding.observe(view))
                assert np.array_equal(encoding.mask(world.view(seat)), encoding.mask(view))
            assert encoding.mask(view).any() == (seat == state.turn)
    assert other_worlds > 20


def parts(encoding, view, chosen=()):
    observation = encoding.observe(view, chosen)
    return {name: observation[part].tolist() for name, part in encoding.layout.items()}


def test_a_climbing_observation():
    game = sy.game("doudizhu")
    state = game.position(["3345", "66K", "7BR"], played="2222").after("33")
    seen = parts(sy.Encoding(game), state.view(1))
    cards = {name: "".join(map(str.__mul__, RANKS, seen.pop(name))) for name in list(seen)[:4]}
    assert (cards["hand"], cards["played"], cards["shown"]) == ("66K", "332222", "")
    assert len(cards["unseen"]) == 54 - 3 - 6
    assert seen == {
        "to_beat": [2, *[0] * 14, 2, 1, 0],
        "seat": [0, 1, 0],
        "turn": [1, 0, 0],
        "by": [0, 0, 1],
        "sizes": [3, 3, 2],
        "passed": [0, 0, 0],
        "places": [0, 0, 0],
        "bombs": [0],
    }


def test_a_sheng_ji_observation():
    game = sy.game("tractor")
    hands = ["AH AH 3C", "5H 3S 4C", "TH 4H B", "6H 7H 8C"]
    state = game.position(hands, level="9", trump="S", kitty="TD", points=35).after(
        "AH AH", "5H 3S"
    )
    encoding = sy.Encoding(game)
    seen = parts(encoding, state.view(2), [FACES.index("TH")])

    def cards(counts):
        return [face for face, count in zip(FACES, counts, strict=True) for _ in range(count)]

    assert [cards(seen[name]) for name in ("hand", "chosen", "kitty")] == [
        ["4H", "TH", "B"],
        ["TH"],
        [],
    ]
    assert cards(parts(encoding, state.view(0))["kitty"]) == ["TD"]
    assert cards(seen["trumps"]) == [*FACES[:13], "9H", "9D", "9C", "B", "R"]
    trick = [cards(row) for row in np.reshape(seen["trick"], (4, 54))]
    assert trick == [[], [], ["AH", "AH"], ["3S", "5H"]]
    assert seen["lacks"] == [0] * 15 + [0, 3, 0, 0, 0]
    assert (seen["level"].index(1), seen["trump"].index(1), seen["points"]) == (7, 0, [7])
    assert seen["dealer"] == seen["leader"] == seen["by"] == [0, 0, 1, 0]
    assert (seen["turn"], seen["sizes"]) == ([1, 0, 0, 0], [3, 3, 1, 1])


def test_bad_input_is_refused():
    game = sy.game("doudizhu")
    encoding = pickle.loads(pickle.dumps(sy.Encoding(game)))
    state = game.position(["34", "5", "6"])
    for call, message in [
        (lambda: encoding.move(state.view(0), [2]), "action 2 is not legal for seat 0"),
        (lambda: encoding.move(state.view(0), [-1]), "there is no action -1"),
        (lambda: encoding.move(state.view(0), [0, 1]), "complete before action 1"),
        (lambda: encoding.mask(state.view(0), [0]), "make a whole move"),
        (lambda: encoding.actions(state.view(1), "5"), "seat 1 is not to move"),
        (lambda: encoding.actions(state.view(0), "5"), "does not hold"),
        (lambda: encoding.observe(sy.game("puke").deal(0).view(0)), "this encoding is of"),
    ]:
        with pytest.raises(sy.Error, match=message):
            call()
    with pytest.raises(TypeError, match="a view"):
        encoding.observe(state)
    with pytest.raises(sy.Error, match="at most 20 cards"):
        encoding.mask(game.position(["33445566778899TTJJQQKK", "A", "2"]).view(0))
