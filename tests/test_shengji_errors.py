"""Sheng Ji's bad input gets an error that names the cause, and loose spelling does no harm."""

import pytest

import shangyou as sy

GAME = sy.game("tractor")
HANDS = ["AH KH", "5H 3S", "TH 4C", "4H 6H"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 5}, "players"),
        ({"players": 6, "decks": 1}, "two or three decks"),
        ({"decks": 4}, "decks"),
        ({"kitty": 6}, "kitty"),
        ({"kitty": 28}, "kitty"),
        ({"redeal_at": 30}, "redeal_at"),
        ({"failed_throw_penalty": 7}, "failed_throw_penalty"),
        ({"throws": False, "failed_throw_penalty": 5}, "needs throws=True"),
        ({"tractor_follow": "always"}, "pairs_only"),
        ({"must_play": ["R"]}, "must_play"),
        ({"pass_locks": True}, "kitty_multiplier"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(sy.RulesError, match=cause):
        sy.game("tractor", **options)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"hands": ["AH", *HANDS[1:]]}, sy.PositionError, "equal size"),
        ({"hands": HANDS[:3]}, sy.PositionError, "4 players"),
        ({"hands": ["5H 5H", *HANDS[1:]]}, sy.PositionError, "copies of 5H"),
        ({"kitty": "AH AH"}, sy.PositionError, "copies of AH"),
        ({"hands": ["A K", *HANDS[1:]]}, sy.NotationError, "no suit"),
        ({"hands": ["22D", *HANDS[1:]]}, sy.NotationError, "suit"),
        ({"hands": ["BJ 3H", *HANDS[1:]]}, sy.NotationError, "BJ"),
        ({"level": "B"}, sy.NotationError, "level"),
        ({"trump": "X"}, sy.NotationError, "trump"),
        ({"dealer": 4}, sy.PositionError, "dealer"),
        ({"turn": -1}, sy.PositionError, "turn"),
        ({"points": 12}, sy.PositionError, "multiple of 5"),
        ({"turn": 1, "trick": ["3H"]}, sy.PositionError, "equal size"),
        ({"hands": ["", *HANDS[1:]], "turn": 1, "trick": ["3H 3C"]}, sy.PositionError, "one suit"),
        (
            {"hands": ["AH", "5H", *HANDS[2:]], "turn": 2, "trick": ["KH", "3S"]},
            sy.PositionError,
            "follow suit",
        ),
    ],
)
def test_bad_positions(arguments, error, cause):
    with pytest.raises(error, match=cause):
        GAME.position(**{"hands": HANDS, **arguments})


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["AH 3C"], "one suit"),
        (["3D"], "does not hold 3D"),
        (["pass"], "no passing"),
        (["AH AH", "3H"], "as many cards"),
        (["AH", "3S"], "follow suit"),
        (["AH AH", "3H 4H"], "pairs of hearts"),
        (["KH KH AH AH", "3H 3H 9H 9H"], "tractor"),
    ],
)
def test_an_illegal_move_names_the_duty(moves, cause):
    hands = ["KH KH AH AH 3C 4C 5C", "3H 3H 4H 4H 9H 9H 3S", *["6D 7D 8D 9D TD JD QD"] * 2]
    state = GAME.position(hands).after(*moves[:-1])
    assert not state.is_legal(moves[-1])
    with pytest.raises(sy.IllegalMoveError, match=cause):
        state.after(moves[-1])


@pytest.mark.parametrize(
    ("moves", "cause"), [(["AH"], "lead"), (["AH", "5H"], "legal"), (["AH", "5H 3S"], "as many")]
)
def test_only_a_broken_duty_is_a_revoke(moves, cause):
    with pytest.raises(sy.IllegalMoveError, match=cause):
        GAME.position(HANDS).after(*moves[:-1]).after_revoke(moves[-1])


@pytest.mark.parametrize(
    "hand", ["kh,ah", "AHKH", "♥A ♥K", "红桃A 红桃K", "ＡＨ　ＫＨ", ["KH", "AH"]]
)
@pytest.mark.parametrize(("level", "trump"), [(10, "s"), ("10", "♠"), ("t", "spades")])
def test_spellings(hand, level, trump):
    typed = GAME.position([hand, *HANDS[1:]], level=level, trump=trump)
    assert typed == GAME.position(HANDS, level="T", trump="S")


@pytest.mark.parametrize(
    ("dealt", "asked", "hint"),
    [
        (GAME, sy.game("shengji"), "option kitty=8 deals hands of 25"),
        (sy.game("shengji"), GAME, "option kitty=0 deals hands of 27"),
        (sy.game("tractor", decks=3), GAME, "options decks=3 and kitty=6 deal hands of 39"),
    ],
)
def test_a_hand_of_another_size_points_to_the_option(dealt, asked, hint):
    with pytest.raises(sy.PositionError, match=hint):
        asked.view(dealt.deal(1).hands[1], seat=1)


def test_a_dealer_who_has_not_buried_is_pointed_to_the_kitty():
    deal = GAME.deal(1)
    hands = [list(hand) for hand in deal.hands]
    hands[deal.dealer] += deal.kitty
    with pytest.raises(sy.PositionError, match="8 buried cards and give them as kitty"):
        GAME.view(hands[deal.dealer], deal.dealer, dealer=deal.dealer)
    with pytest.raises(sy.PositionError, match="dealer buries as kitty"):
        GAME.position(hands, dealer=deal.dealer)
