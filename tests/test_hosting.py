"""What a host needs of a match: its own decks and levels, views that leak nothing, and storage."""

import json
import pickle
import random
import zlib

import pytest

import shangyou as sy
from reference import match as literal

DOUDIZHU, TRACTOR, SHENGJI = map(sy.game, ["doudizhu", "tractor", "shengji"])
FAMILY = sy.game("shengji", redeal_at=None)


def shuffled(game, seed):
    deck = literal.DECK * game.options.get("decks", 1)
    random.Random(seed).shuffle(deck)
    return deck


def hosted(match, rounds):
    """Each stage of a match that is given its decks as it goes."""
    yield match
    while not match.is_over and match.rounds < rounds:
        if match.phase == "dealing":
            match = match.after_deal(shuffled(match.game, len(match.decks)))
        else:
            match = match.after(match.choice("greedy"))
        yield match


STARTS = [
    sy.Match(DOUDIZHU, first=2),
    sy.Match(sy.game("doudizhu", auction="grab"), 2**64 - 1, 3),
    sy.Match(TRACTOR, levels=(10, "q"), dealer=3),
    sy.Match(TRACTOR, 5, open_bidding=False),
    sy.Match(FAMILY, 7, decks=[shuffled(FAMILY, 9)], first=1),
]


@pytest.mark.parametrize("start", STARTS, ids=repr)
def test_every_way_of_storing_a_match_keeps_it(start):
    stages = list(hosted(start, 2))
    for match in [*stages[:3], *stages[3::47], stages[-1]]:
        record = sy.Record(match)
        for copy in (
            pickle.loads(pickle.dumps(match)),
            sy.from_dict(json.loads(json.dumps(match.to_dict()))),
            sy.from_dict(json.loads(json.dumps(record.to_dict()))).states()[-1],
        ):
            assert (copy, hash(copy), copy.hands) == (match, hash(match), match.hands)
        assert sy.record_from_text(record.to_text()) == record
        for seat in range(match.game.players):
            view = match.view(seat)
            copy = sy.from_dict(json.loads(json.dumps(view.to_dict())))
            assert (copy, copy.history) == (view, view.history)
        assert "<svg" in sy.to_svg(match)


def test_a_deck_goes_round_from_the_dealer_and_ends_with_the_kitty():
    deck = shuffled(TRACTOR, 1)
    match = sy.Match(TRACTOR, decks=[deck], levels=("7", "9"), dealer=1)
    while match.phase == "naming":
        match = match.after("pass")
    piles = [deck[(seat - 1) % 4 : 100 : 4] for seat in range(4)]
    assert (match.dealer, match.score.level) == (1, "9")
    assert [*map(sorted, match.hands)] == [
        sorted(pile + deck[100:] * (seat == 1)) for seat, pile in enumerate(piles)
    ]
    by_seat = sy.Match(TRACTOR, decks=[[*piles, deck[100:]]], levels=("7", "9"), dealer=1)
    assert by_seat.after(*match.moves).hands == match.hands


def test_a_match_without_a_seed_waits_for_each_deck():
    waiting = sy.Match(DOUDIZHU).after_deal(shuffled(DOUDIZHU, 1)).after("pass", "pass", "pass")
    assert (waiting.phase, waiting.turn, waiting.is_over) == ("dealing", None, False)
    assert waiting.legal_moves() == waiting.view(0).legal_moves() == []
    dealt = waiting.after_deal(" ".join(shuffled(DOUDIZHU, 2)))
    for call, code in [
        (lambda: waiting.after("pass"), "needs_deck"),
        (waiting.choice, "needs_deck"),
        (lambda: dealt.after_deal(shuffled(DOUDIZHU, 3)), "not_dealing"),
        (lambda: waiting.after_deal(shuffled(DOUDIZHU, 3)[1:]), "deck_size"),
        (lambda: waiting.after_deal(["R", *literal.DECK[1:]]), "too_many_copies"),
        (lambda: sy.Match(DOUDIZHU, 1, levels=("3", "3")), "not_for_this_game"),
    ]:
        with pytest.raises(sy.Error) as refusal:
            call()
        assert refusal.value.code == code


def test_a_deck_that_the_rules_would_shuffle_again_is_refused():
    deck = sorted(literal.DECK * 2, key=lambda card: literal.points([card]))
    with pytest.raises(sy.PositionError, match=r"deck 1: .* redeal_at=15"):
        sy.Match(SHENGJI, decks=[[deck[27 * seat : 27 * seat + 27] for seat in range(4)]])


def with_others_shuffled(game, deck, seat, seed, public=()):
    """The same cards for this seat, in the same order and with the `public` places kept."""
    dealt = len(deck) - game.options["kitty"]
    hidden = [at for at in range(len(deck)) if at % game.players != seat or at >= dealt]
    places = [at for at in hidden if at not in public]
    moved = iter(random.Random(seed).sample([deck[at] for at in places], len(places)))
    return [next(moved) if at in places else card for at, card in enumerate(deck)]


def namings(game, seed, **keywords):
    """A seat, and the stages of two namings that differ only in cards which it never sees.

    Another seat shows the first 2 that it is dealt, in both, and nobody else bids.
    """
    deck, players, seat = shuffled(game, seed), game.players, seed % game.players
    place = next(at for at, card in enumerate(deck) if card[0] == "2" and at % players != seat)
    earlier = range(place % players, place + 1, players)

    def stages(cards):
        match = sy.Match(game, decks=[cards], **keywords)
        while match.phase == "naming":
            yield match
            shows = match.turn == place % players and match.is_legal(deck[place])
            match = match.after(deck[place] if shows else "pass")

    return seat, stages(deck), stages(with_others_shuffled(game, deck, seat, seed + 1, earlier))


BIDDING = [
    TRACTOR,
    sy.game("tractor", players=6),
    sy.game("shengji", declare="bid", redeal_at=None),
]


@pytest.mark.parametrize("game", BIDDING, ids=repr)
def test_bidding_looks_the_same_whatever_the_others_hold(game):
    for seed in range(8):
        seat, *both = namings(game, seed)
        one, other = (
            [(now.turn, now.moves, now.view(seat).to_dict()) for now in stages] for stages in both
        )
        assert one == other


@pytest.mark.parametrize("game", BIDDING, ids=repr)
def test_without_open_bidding_a_view_changes_only_with_what_its_seat_sees(game):
    for seed in range(8):
        seat, *both = namings(game, seed, open_bidding=False)
        one, other = ([now.view(seat) for now in stages] for stages in both)
        assert {view.turn for view in one} <= {seat, None}
        assert [v for v in one if v.turn == seat] == [v for v in other if v.turn == seat]
        hands = [
            {view.history: view.hand for view in views if view.turn is None}
            for views in (one, other)
        ]
        for views in (one, other):
            for view in views:
                if view.turn is None:
                    assert {each.get(view.history, view.hand) for each in hands} == {view.hand}
                assert sy.from_dict(view.to_dict()) == view


def test_a_draw_shows_only_whose_choice_it_is():
    compared = 0
    for seed in range(40):
        deck, seat = shuffled(FAMILY, seed), seed % 4
        one, other = (
            sy.Match(FAMILY, decks=[cards], first=1)
            for cards in (deck, with_others_shuffled(FAMILY, deck, seat, seed + 1))
        )
        if one.turn != other.turn:
            continue
        assert one.view(seat).to_dict() == other.view(seat).to_dict()
        for card in {*one.legal_moves()} & {*other.legal_moves()}:
            assert one.after(card).view(seat).to_dict() == other.after(card).view(seat).to_dict()
            compared += 1
    assert compared > 10


@pytest.mark.parametrize(("policy", "checksum"), [("random", 2334811797), ("greedy", 416838018)])
@pytest.mark.parametrize("open_bidding", [True, False])
def test_a_seed_gives_the_cards_of_release_0_2_however_bids_are_taken(
    policy, checksum, open_bidding
):
    match = sy.Match(TRACTOR, 3, open_bidding=open_bidding)
    while match.rounds < 2:
        match = match.after(match.choice(policy))
    assert zlib.crc32(" ".join(str(move) for move in match.moves if len(move)).encode()) == checksum


def test_a_stored_match_has_open_bidding_only_if_it_says_so():
    moves = ["pass"] * 10 + ["2C"]
    data = {"shangyou": 1, "kind": "match", "game": "tractor", "match": {"seed": "3"}}
    text = f"shangyou_record: 1\ngame: tractor\nmatch: {{seed: 3}}\nmoves: {moves}"
    expected = sy.Match(TRACTOR, 3, open_bidding=False).after(*moves)
    assert (expected.phase, expected.dealer) == ("burying", 0)
    assert sy.from_dict(data | {"moves": moves}) == expected
    assert sy.record_from_text(text).states()[-1] == expected
    assert sy._pickling.load(1, "match", TRACTOR, 3, 0, moves, ()) == expected


def test_any_seat_may_bid_as_the_cards_arrive():
    start = sy.Match(TRACTOR, 1).after(*["pass"] * 70)
    held = [(seat, card) for seat in range(4) for card in start.hands[seat] if card[0] == "2"]
    assert len({seat for seat, _ in held}) > 1
    for seat, card in held:
        match = start.after_bid(seat, card)
        assert (match.bid[0], str(match.bid[1]), match.trump) == (seat, card, card[1])
        assert len(match.moves) - len(start.moves) <= 4
        assert sy.Record(start, [{seat: card}]).moves == match.moves
        with pytest.raises(sy.IllegalMoveError):
            start.after_bid(seat, "R R R")
    closed = sy.Match(TRACTOR, 1, open_bidding=False)
    with pytest.raises(sy.IllegalMoveError, match="open_bidding"):
        closed.after_bid((closed.turn + 1) % 4, "2S")


def test_a_typed_record_of_real_cards():
    text = """
    shangyou_record: 1
    game: doudizhu
    match:
      first: 1
      decks:
      - [3334445556667778B, 888999000JJJQQQK大王, 345679TJQKKKAAAA2, 222]
    moves: [2: 3分, 2: 34567, 0: 不要]
    """
    match = sy.record_from_text(text).states()[-1]
    assert (match.landlord, match.stake, match.turn) == (2, 3, 1)
