"""Cards as SVG. Each face is defined once in a picture, and used wherever it shows."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from shangyou._catalogue import JOKERS, SUITS, rank_text
from shangyou._pictures.cards import BACK, RED_SUITS, Card
from shangyou._pictures.markup import element

_WIDTH, _HEIGHT = 44, 62
_STEP, _LINE = 21, 42  # what shows of a card under its neighbour, and under the next line
_RED, _BLACK = "#c4202c", "#1b1b1f"


def fan_size(cards: int, per_line: int) -> tuple[int, int]:
    if not cards:
        return 0, 0
    return (min(cards, per_line) - 1) * _STEP + _WIDTH, (cards - 1) // per_line * _LINE + _HEIGHT


def fan(cards: Sequence[Card], middle: float, top: float, per_line: int) -> list[Element]:
    left = round(middle - fan_size(len(cards), per_line)[0] / 2)
    return [
        element(
            "use",
            href=f"#{_id(card)}",
            x=left + place % per_line * _STEP,
            y=round(top) + place // per_line * _LINE,
        )
        for place, card in enumerate(cards)
    ]


def _id(card: Card) -> str:
    """An id fixes the drawing, so pictures that share a web page cannot spoil each other."""
    return f"sy-{card.face or 'back'}{'-trump' if card.trump else ''}"


def definition(card: Card) -> Element:
    paper = "#fff3c4" if card.trump else "#fffdf8"
    blank = element("rect", width=_WIDTH, height=_HEIGHT, rx=5, fill=paper, stroke="#8a8a84")
    rank, suit = card.face[:1], card.face[1:]
    corner = _STEP / 2 + 0.5
    if card.face == BACK:
        inside = {"width": _WIDTH - 6, "height": _HEIGHT - 6}
        marks = [element("rect", x=3, y=3, rx=3, fill="#35589c", **inside)]
    elif rank in JOKERS:
        marks = [
            element("text", letter, x=corner, y=18 + 17 * line)
            for line, letter in enumerate(JOKERS[rank])
        ]
        marks.append(element("text", "★", x=31, y=55, font_size=20))
    else:
        marks = [element("text", rank_text(rank), x=corner, y=18, letter_spacing=-1)]
        # U+FE0E asks for the plain symbol rather than the emoji.
        sign = SUITS[suit] + "\ufe0e" if suit else rank_text(rank)
        marks += [element("text", sign, x=corner, y=35)] * bool(suit)
        marks.append(element("text", sign, x=32, y=55, font_size=22 if suit else 15))
    return element(
        "g",
        blank,
        *marks,
        id=_id(card),
        fill=_RED if rank == "R" or suit in RED_SUITS else _BLACK,
        font_size=16,
        font_weight="bold",
    )
