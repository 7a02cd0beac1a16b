"""What a host needs of a match: its own decks and levels, views that leak nothing, and storage."""

import json
import pickle
import random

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
    sy.Match(TRACTOR, levels=(10, "q"), dealer=3, open_bidding=True),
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


def with_others_shuffled(deck, seat, seed):
    """The same cards for this seat of four, in the same order, and any for the others."""
    places = [at for at in range(len(deck)) if at % 4 != seat or at >= 100]
    moved = iter(random.Random(seed).sample([deck[at] for at in places], len(places)))
    return [next(moved) if at in places else card for at, card in enumerate(deck)]


@pytest.mark.parametrize("seat", range(4))
def test_open_bidding_looks_the_same_whatever_the_others_hold(seat):
    deck = shuffled(TRACTOR, seat)
    one, other = (
        sy.Match(TRACTOR, decks=[cards], open_bidding=True)
        for cards in (deck, with_others_shuffled(deck, seat, 1))
    )
    while one.phase == "naming":
        assert (one.turn, one.view(seat).to_dict()) == (other.turn, other.view(seat).to_dict())
        one, other = one.after("pass"), other.after("pass")
    assert len(one.moves) == 104


@pytest.mark.parametrize("seat", range(4))
def test_without_it_a_view_does_not_say_who_is_asked(seat):
    match, waited = sy.Match(TRACTOR, 3), 0
    while match.phase == "naming":
        view = match.view(seat)
        assert view.turn == (seat if match.turn == seat else None)
        assert {speaker for speaker, _ in view.history} <= {seat}
        waited += view.turn is None
        match = match.after("pass")
    assert waited


def test_any_seat_may_bid_as_the_cards_arrive():
    start = sy.Match(TRACTOR, 1, open_bidding=True).after(*["pass"] * 70)
    held = [(seat, card) for seat in range(4) for card in start.hands[seat] if card[0] == "2"]
    assert len({seat for seat, _ in held}) > 1
    for seat, card in held:
        match = start.after_bid(seat, card)
        assert (match.bid[0], str(match.bid[1]), match.trump) == (seat, card, card[1])
        assert len(match.moves) - len(start.moves) <= 4
        assert sy.Record(start, [{seat: card}]).moves == match.moves
        with pytest.raises(sy.IllegalMoveError):
            start.after_bid(seat, "R R R")
    closed = sy.Match(TRACTOR, 1)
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
