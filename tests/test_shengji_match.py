"""Matches and their scores, against the literal rules in reference/match.py."""

import pickle
import random
from collections import Counter
from itertools import combinations, islice, product

import pytest

import shangyou as sy
from reference import match as literal

TRACTOR, SHENGJI = sy.game("tractor"), sy.game("shengji")
GAMES = [
    TRACTOR,
    SHENGJI,
    sy.game("tractor", players=6, must_play=["5", "T", "K"]),
    sy.game("tractor", decks=3, kitty=2, redeal_at=25),
    sy.game("shengji", players=6, kitty=24, redeal_at=25),
    sy.game("shengji", kitty=24, must_play=["2"], redeal_at=0),
    sy.game("shengji", declare="bid", redeal_at=None),
    sy.game("tractor", decks=3, own_bid="overturn", protect_triples=True),
]


def cards(held):
    return sorted(str(held).split())


def play_until(match, done, policy="greedy"):
    while not done(match):
        match = match.after(match.choice(policy))
    return match


@pytest.mark.parametrize(
    ("decks", "totals", "dealer", "levels"),
    [
        (2, (-10, 0), 2, "52"),
        (2, (5, 35), 2, "42"),
        (2, (40, 75), 2, "32"),
        (2, (80, 115), 1, "22"),
        (2, (120, 155), 1, "23"),
        (2, (160, 195), 1, "24"),
        (2, (200, 235), 1, "25"),
        (2, (560, 2**30 + 1), 1, "2A"),
        (3, (-5, 0), 2, "52"),
        (3, (5, 55), 2, "42"),
        (3, (60, 115), 2, "32"),
        (3, (120, 175), 1, "22"),
        (3, (180, 235), 1, "23"),
        (3, (240, 295), 1, "24"),
        (3, (300, 355), 1, "25"),
    ],
)
def test_every_boundary_of_the_score_table(decks, totals, dealer, levels):
    for total in totals:
        score = sy.Score(sy.game("tractor", decks=decks)).after(total)
        assert (score.dealer, score.levels) == (dealer, tuple(levels))


@pytest.mark.parametrize("game", [TRACTOR, GAMES[2], GAMES[5]], ids=repr)
def test_every_score_follows_the_reference(game):
    options = game.options
    for dealer, ours in product(range(game.players), literal.RANKS):
        for theirs in "24TA":
            levels = (ours, theirs) if dealer < 2 else (theirs, ours)
            score = sy.Score(game, dealer, levels)
            for total in range(0, 500, 20):
                then = score.after(total)
                expected = literal.after_round(options, dealer, levels, total)
                assert (then.dealer, then.levels, then.winner) == expected


def test_a_level_that_must_be_played_is_left_only_by_holding_it():
    score = sy.Score(sy.game("tractor", must_play=["5"]), levels=("4", "5"))
    assert score.after(0).levels == ("5", "5")
    assert score.after(200).levels == ("4", "5")
    assert score.after(200, 0).levels == ("4", "8")


def test_the_match_ends_when_the_defenders_hold_at_ace():
    score = sy.Score(TRACTOR, levels=("K", "a"))
    assert not score.after(0).is_over
    assert not score.after(200).is_over
    end = score.after(200, 75)
    assert (end.winner, end.is_over) == (1, True)
    with pytest.raises(sy.Error, match="over"):
        end.after(0)
    for value in (score, end):
        for copy in (pickle.loads(pickle.dumps(value)), eval(repr(value))):
            assert copy == value
            assert hash(copy) == hash(value)
    assert end != score.after(200)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sy.Score(TRACTOR).after(42), "multiple of 5"),
        (lambda: sy.Score(TRACTOR).after(10**30), "points"),
        (lambda: sy.Score(TRACTOR, dealer=4), "dealer must be a seat"),
        (lambda: sy.Score(TRACTOR, levels=["2"]), "two levels"),
        (lambda: sy.Score(TRACTOR, levels=["2", "B"]), "level"),
        (lambda: sy.Score(sy.game("doudizhu")), "only shengji and tractor"),
        (lambda: sy.Match(TRACTOR, -1), "seed"),
        (lambda: sy.Match(TRACTOR, 0).choice("best"), "no policy"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(sy.Error, match=message):
        call()


class Follower:
    """Makes the reference's decisions in a match too, checking that it offers the same ones."""

    def __init__(self, match, chance):
        self.match, self.chance = match, chance

    def past_forced_passes(self):
        """Open bidding also asks the seats that cannot bid."""
        while self.match.is_legal("pass") and self.match.count_moves() == 1:
            self.match = self.match.after("pass")
        return self.match

    def decide(self, seat, hands, moves):
        match = self.past_forced_passes()
        assert (match.phase, match.turn) == ("naming", seat)
        assert list(map(cards, match.hands)) == list(map(sorted, hands))
        assert sorted(map(str, match.legal_moves())) == sorted(moves)
        assert match.count_moves() == len(moves)
        faces = [match.score.level + suit for suit in "SHDC"] + ["B", "R", hands[seat][0]]
        for move in ["pass", *(" ".join([face] * n) for face in faces for n in (1, 2, 3))]:
            assert match.is_legal(move) == (move in moves)
        shy = "pass" in moves and self.chance.random() < 0.9
        move = "pass" if shy else self.chance.choice(sorted(moves))
        self.match = match.after(move)
        return move


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("open_bidding", [True, False])
def test_whole_matches_follow_the_reference(game, open_bidding):
    options, chance = game.options, random.Random(1)
    match, dealer, levels, winner = (
        sy.Match(game, 5, 3, open_bidding=open_bidding),
        0,
        ("2", "2"),
        None,
    )
    while winner is None:
        rounds, level = match.rounds, levels[dealer % 2]
        dealt, kitty, drawn = literal.shuffled(options, 5, 3, rounds)
        follower = Follower(match, chance)
        chooser = dealer if rounds else drawn
        hands, bid = literal.name_trump(options, dealt, level, dealer, chooser, follower.decide)
        match, dealer = follower.past_forced_passes(), bid[0] if bid and not rounds else dealer
        hands[dealer] += kitty
        assert list(map(cards, match.hands)) == list(map(sorted, hands))
        assert match.phase == ("burying" if kitty else "playing")
        if kitty:
            buried = chance.sample(hands[dealer], len(kitty))
            match = match.after(buried)
            assert cards(match.state.kitty) == sorted(buried)
        state, trump = match.state, (bid and bid[1][0][1:]) or None
        assert (state.level, state.trump, state.dealer, state.turn) == (
            level,
            trump,
            dealer,
            dealer,
        )
        while match.rounds == rounds:
            move = match.choice("greedy")
            match, state = match.after(move), state.after(move)
        assert match.last_round == state
        dealer, levels, winner = literal.after_round(options, dealer, levels, state.points)
        score = match.score
        assert (score.dealer, score.levels, score.winner) == (dealer, levels, winner)
    assert (match.phase, match.turn, match.legal_moves()) == ("over", None, [])
    assert not match.is_legal("pass")
    for call in (match.choice, lambda: match.after("pass")):
        with pytest.raises(sy.Error, match="over"):
            call()


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_deal_is_the_first_round_under_the_fixed_rule(game):
    for index in range(60):
        dealt, kitty, _ = literal.shuffled(game.options, 9, index, 0)
        match = sy.Match(game, 9, index)
        while match.phase == "naming":
            own = dealt[match.turn :: game.players]
            twos = [card for card in own[: len(match.hands[match.turn])] if card[0] == "2"]
            match = match.after(twos[0] if twos and not match.bid else "pass")
        if kitty:
            hand = str(match.hands[match.turn]).split()
            plain = [c for c in hand if len(c) == 2 and c[0] != "2" and c[1] != match.trump]
            plain.sort(key=lambda card: (literal.RANKS.index(card[0]), "CDHS".index(card[1])))
            match = match.after((plain + hand[len(plain) :])[: len(kitty)])
        assert match.state == game.deal(9, index)


def test_with_no_bid_there_is_no_trump_suit_and_seat_0_deals():
    match = sy.Match(TRACTOR, 1)
    while match.phase == "naming":
        assert match.dealer is None
        match = match.after("pass")
    assert (match.trump, match.bid, match.dealer, match.turn) == (None, None, 0, 0)


def test_burials_are_counted_and_listed_lazily():
    match = play_until(sy.Match(GAMES[3], 1), lambda match: match.phase == "burying")
    expected = set(combinations(cards(match.hands[match.turn]), 2))
    assert Counter(tuple(cards(move)) for move in match.legal_moves()) == Counter(expected)
    assert match.count_moves() == len(expected)
    assert list(match.iter_moves()) == match.legal_moves()

    match = play_until(sy.Match(GAMES[4], 1), lambda match: match.phase == "burying")
    assert match.count_moves() > 10**9
    with pytest.raises(sy.Error, match="iter_moves"):
        match.legal_moves()
    assert all(match.is_legal(move) for move in islice(match.iter_moves(), 50))
    with pytest.raises(sy.IllegalMoveError, match="bury 24 cards"):
        match.after(str(match.hands[match.turn]).split()[:23])


def test_a_match_is_a_value_that_its_moves_rebuild():
    start = sy.Match(TRACTOR, 4)
    match = play_until(start, lambda match: match.rounds == 2, "random")
    for copy in (pickle.loads(pickle.dumps(match)), start.after(*map(str, match.moves))):
        assert (copy, hash(copy), copy.hands) == (match, hash(match), match.hands)
    assert pickle.loads(pickle.dumps(match.moves)) == match.moves
    assert start == sy.Match(TRACTOR, 4) != sy.Match(TRACTOR, 4, 1)
    assert match != start
    with pytest.raises(AttributeError):
        match.seed = 5
