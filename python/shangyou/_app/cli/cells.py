"""What a cell of a table holds, as far as its text shows. The library says what cards are."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import shangyou as sy
from shangyou._app.cli.headings import column_name, owner
from shangyou._games import description_of

# One game without suits, and one with them.
_GAMES = {description_of(game).has_suits: game for game in map(sy.game, sy.game_names()[::-1])}
_DECIMAL_OR_DATE = re.compile(r"\d[.:/-]\d")
_WORD = re.compile(r"\b[A-Za-z][a-z]{2,}\b")
_COMMA = re.compile("[,，\t]")
_LABEL = re.compile(r"\d{1,3}|[A-Za-z]")
_SEATS_OR_POINTS = re.compile(r"\d{1,3}|\d(?:[,，、 ]+\d)+|\d号位?")
_ONE_RANK = re.compile(r"\W*(10|\w)(?:\W*\1)*\W*")


@lru_cache(maxsize=4096)
def is_cards(text: str) -> bool:
    """A hand of any game. Whether the decks hold it is a later question."""
    if text in ("", "-"):
        return bool(text)
    if _WORD.fullmatch(text) and {*text.lower()} & {*"hsc"}:
        return False  # such as "hard", which suits and jokers happen to spell
    for game in _GAMES.values():
        try:
            game.hand(text)
        except sy.NotationError:
            continue
        except sy.PositionError:
            pass
        return True
    return False


def is_position(text: str) -> bool:
    return ";" in text and all(is_cards(hand.strip()) for hand in text.split(";"))


def names_seat_or_suit(text: str) -> bool:
    with suppress(sy.Error):
        return sy.trump_order("2", text).trump is not None
    return isinstance(owner(column_name(text)), str)


def could_count(text: str) -> bool:
    """Whether it could be part of a position: cards, seats, points or a suit."""
    if text == "-":
        return False
    if _SEATS_OR_POINTS.fullmatch(text) or isinstance(owner(column_name(text)), int):
        return True
    return is_cards(text) or is_position(text) or names_seat_or_suit(text)


def is_note(text: str) -> bool:
    """Plainly no hand, not even one with a slip of the finger in it."""
    if _DECIMAL_OR_DATE.search(text):
        return True
    foreign = [c for c in text[:200] if c.isalpha() and not is_cards(c) and not is_cards("A" + c)]
    if any({*word} & {*"eiou"} for word in _WORD.findall(text)):
        return not is_cards(text)
    weight = sum(1 if c.isascii() else 2 for c in foreign)
    return weight >= 2 + any(map(str.isdigit, text)) and not is_cards(text)


def check_commas(hands: Sequence[str]) -> None:
    """A comma between cards is fine, but one at either end may set off another column."""
    commas = len(_COMMA.findall("".join(hands)))
    for hand, end in [(hands[0], 0), (hands[-1], -1)] if commas else ():
        pieces = [piece.strip() for piece in _COMMA.split(hand)]
        if len(pieces) == 1 or not _LABEL.fullmatch(pieces[end]):
            continue
        lone = commas == 1 and (max(map(len, pieces)) > 1 or pieces[end] == "0")
        if lone or not all(map(_ONE_RANK.fullmatch, pieces)):
            raise sy.NotationError(
                f"the {pieces[end]} in {hand[:40]!r} could be cards or another column: write the "
                "cards without the separator, or add a header that calls one column 'position'"
            )
