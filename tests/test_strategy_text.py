"""A player who does just what a strategy's English text says must win."""

import re
from functools import cache
from itertools import islice

import pytest

import shangyou as sy
from shangyou._catalogue import name_of

RISING = "3456789TJQKA2BR"
SETS = {1: "single", 2: "pair", 3: "trio"}
REPLY = re.compile(r"(?:seat (\d) )?(?:(?:leads?|takes? it with|plays?) (.+)|pass(?:es)?)")


def fits(words, defence):
    """`defence` is the other side's moves since ours, each with its seat."""
    plays = [(seat, move) for seat, move in defence if len(move)]
    if words in ("anything else", "at once", "pass"):
        return {"anything else": True, "at once": not defence, "pass": defence and not plays}[words]
    if " then " in words or words.startswith("just "):
        return words.removeprefix("just ") == " then ".join(
            f"seat {at} {move}" for at, move in defence
        )
    seat, words = re.fullmatch(r"(?:seat (\d) )?(.+)", words).groups()
    if not plays or seat not in (None, str(plays[-1][0])):
        return False
    move = plays[-1][1]
    kind = re.fullmatch(r"any (?:other )?(.+?)(?: of (\d+))?(?: up to (.)| from (.) up)?", words)
    if not kind or kind[1] == "play":
        return bool(kind) or words == str(move)
    pattern = SETS.get(len(move), "set") if move.pattern == "set" else move.pattern
    return (
        kind[1] == name_of("pattern", pattern)
        and kind[2] in (None, str(len(move)))
        and (not kind[3] or RISING.index(move.rank) <= RISING.index(kind[3]))
        and (not kind[4] or RISING.index(move.rank) >= RISING.index(kind[4]))
    )


def steps_of(text):
    """Each is a seat or None, a move, and whether to wait for it."""
    steps, seat = [], None
    for said in text.split(", then "):
        if found := re.fullmatch(r"(.+) (?:run|goes) out", said):
            steps += [(None, cards, False) for cards in re.split(", | and ", found[1])]
        elif found := re.fullmatch(r"wait to go out with (.+)", said):
            steps.append((None, found[1], True))
        else:
            found = REPLY.fullmatch(said)
            seat = int(found[1]) if found[1] else seat
            steps.append((seat, found[2] or "pass", False))
    return tuple(steps)


def frozen(lines):
    parts = (line.text.rpartition(": ") for line in lines)
    return tuple(
        (
            tuple(re.split(", | or ", trigger or "anything else")),
            steps_of(replies),
            frozen(line.below),
        )
        for (trigger, _, replies), line in zip(parts, lines, strict=True)
    )


def follow(plan):
    asked = {"seat": plan.seat, "objective": "win"}

    @cache
    def play(state, steps, lines, defence):
        if state.is_decided(**asked):
            assert sy.solve(state, **asked).value == plan.value
        elif state.turn not in plan.seats:
            for move in state.legal_moves():
                play(
                    state.after(move), steps, lines, () if steps else (*defence, (state.turn, move))
                )
        elif steps:
            (seat, move, waits), *later = steps
            if seat not in (None, state.turn) or (waits and not state.is_legal(move)):
                play(state.after("pass"), steps, lines, ())
            else:
                play(state.after(move), tuple(later), lines, ())
        else:
            own = (line for line in lines if line[1][0][0] in (None, state.turn))
            _, steps, below = next(it for it in own if any(fits(words, defence) for words in it[0]))
            play(state, steps, below, ())

    play(plan.state, (), frozen(plan.outline()[1]), ())


def check(state):
    """Returns whether its text was followed. Conditions are left to the other tests."""
    solution = sy.solve(state, objective="win")
    plan = solution.strategy(against=not solution.value)
    if ", if " in plan.text(most_lines=None) or plan.decisions > 2_000:
        return False
    follow(plan)
    return True


@pytest.mark.parametrize("name", sy.game_names())
def test_the_text_can_be_followed_word_for_word(name):
    game = sy.game(name, **({"players": 3} if name == "puke" else {}))
    endgames = (sy._core.deal_endgame(game, 12 // game.players, 8, index) for index in range(999))
    assert sum(map(check, islice(filter(None, endgames), 40))) > 10


@pytest.mark.parametrize(
    ("name", "hands"),
    [
        ("zhengshangyou", "5JA2 8TQK 78A2"),
        ("doudizhu", "6T22 8QKA 4TQR"),
        ("doudizhu", "78QK 78TA 48QQ"),
    ],
)
def test_a_kind_of_play_does_not_take_in_a_defence_that_is_spelt_out(name, hands):
    assert check(sy.game(name).position(hands.split()))
