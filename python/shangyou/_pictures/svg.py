"""Scenes as SVG. ElementTree writes the markup, so that text is always escaped."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, tostring

from shangyou._pictures.scene import BACK, SUITS, Card, Row, Scene

_CARD_WIDTH, _CARD_HEIGHT = 38, 52
_STEP = 21  # what shows of a covered card
_PER_LINE = 40
_GAP = 10
_TITLE_HEIGHT = 30
_LABEL_WIDTH, _REMARK_WIDTH = 136, 68
_LETTER = 7.5  # a generous mean width, since the reader's font is unknown
_FELT, _LIT, _CHALK, _DIM, _GOLD = "#17503d", "#256b53", "#fff", "#bfdccf", "#ffd866"
_RED, _BLACK = "#c4202c", "#1b1b1f"
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, *content: Element | str, **attributes: object) -> Element:
    """Text comes before any children. Underscores in attribute names stand for hyphens."""
    named = {name.rstrip("_").replace("_", "-"): _legal(v) for name, v in attributes.items()}
    node = Element(tag, named)
    node.text = _legal("".join(part for part in content if isinstance(part, str)))
    node.extend(part for part in content if not isinstance(part, str))
    return node


def _legal(value: object) -> str:
    return _NOT_XML.sub("\ufffd", str(value))


def markup(node: Element) -> str:
    return tostring(node, encoding="unicode")


class Canvas:
    """One layout with room for each of some scenes, so that nothing jumps between them."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        rows = [row for scene in scenes for row in scene.rows]
        hand, play = max(len(row.cards) for row in rows), max(len(row.play) for row in rows)
        title = max(len(scene.title) for scene in scenes)
        lines = max(1, -(-max(hand, play) // _PER_LINE))
        self._faces = sorted({card for row in rows for card in row.cards + row.play})
        self._top = _TITLE_HEIGHT if title else 0
        self._row_height = lines * (_CARD_HEIGHT + _GAP)
        self._hand_x = _GAP + (_LABEL_WIDTH if title else 0)
        self._remark_x = self._hand_x + _fan_width(hand)
        self._play_x = self._remark_x + (_REMARK_WIDTH if any(row.remark for row in rows) else 0)
        self._width = max(self._play_x + _fan_width(play), round(title * _LETTER) + 2 * _GAP)
        self._height = self._top + max(len(s.rows) for s in scenes) * self._row_height + _GAP

    def picture(self, parts: Iterable[Element], description: str) -> Element:
        size = {"width": self._width, "height": self._height}
        return element(
            "svg",
            element("defs", *map(_face, self._faces)),
            element("rect", rx=8, fill=_FELT, **size),
            *parts,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {self._width} {self._height}",
            font_family="Helvetica, Arial, sans-serif",
            font_size=13,
            role="img",
            aria_label=description,
            **size,
        )

    def title(self, text: str) -> Element:
        return element("text", text, x=_GAP, y=22, fill=_DIM)

    def row(self, index: int, row: Row) -> Element:
        top = self._top + _GAP + index * self._row_height
        group = element("g", transform=f"translate(0 {top})")
        if row.to_move:
            size = {"width": self._width, "height": self._row_height}
            group.append(element("rect", y=-_GAP // 2, fill=_LIT, **size))
        if row.label:
            group.append(_label(row.label))
            group.append(element("text", row.note, x=_GAP, y=41, fill=_DIM, font_size=12))
        if row.remark:
            colour = _GOLD if row.to_move else _DIM
            group.append(element("text", row.remark, x=self._remark_x + 4, y=31, fill=colour))
        group.extend(_fan(row.cards, self._hand_x) + _fan(row.play, self._play_x))
        return group


def still(scene: Scene) -> str:
    canvas = Canvas([scene])
    parts = [canvas.title(scene.title)] if scene.title else []
    parts += [canvas.row(index, row) for index, row in enumerate(scene.rows)]
    return markup(canvas.picture(parts, _description(scene))) + "\n"


def _description(scene: Scene) -> str:
    """The picture in words, for screen readers."""
    rows = (
        (row.label, row.note, *(c.face for c in row.cards), row.remark, *(c.face for c in row.play))
        for row in scene.rows
    )
    return "; ".join(filter(None, [scene.title, *(" ".join(filter(None, row)) for row in rows)]))


def _label(name: str) -> Element:
    """A long name is cut short, with all of it as the tooltip."""
    room, shown = _LABEL_WIDTH - 2 * _GAP, ""
    for letter in name:
        wide = east_asian_width(letter) in "WF" or letter in "MWmw@%"
        room -= 13 if wide else 10 if letter.isupper() else 7
        if room < 0:
            shown += "…"
            break
        shown += letter
    tooltip = [element("title", name)] if shown != name else []
    return element("text", shown, *tooltip, x=_GAP, y=22, fill=_CHALK, font_weight="bold")


def _fan_width(cards: int) -> int:
    return (min(cards, _PER_LINE) - 1) * _STEP + _CARD_WIDTH + _GAP if cards else 0


def _fan(cards: Sequence[Card], left: int) -> list[Element]:
    return [
        element(
            "use",
            href=f"#{_id(card)}",
            x=left + place % _PER_LINE * _STEP,
            y=place // _PER_LINE * (_CARD_HEIGHT + _GAP // 2),
        )
        for place, card in enumerate(cards)
    ]


def _id(card: Card) -> str:
    """An id fixes the drawing, so pictures that share a web page cannot spoil each other."""
    return f"sy-{card.face or 'back'}{'-trump' if card.trump else ''}"


def _face(card: Card) -> Element:
    paper = "#3c62a8" if card.face == BACK else "#ffeeb0" if card.trump else "#fff"
    edge = "#dde5f5" if card.face == BACK else "#777"
    blank = element("rect", width=_CARD_WIDTH, height=_CARD_HEIGHT, rx=4, fill=paper, stroke=edge)
    rank, suit = card.face[:1], card.face[1:]
    middle = _STEP / 2
    if card.face == BACK:
        marks = []
    elif rank in "BR":
        # The letter tells the jokers apart without colour.
        marks = [element("text", rank, x=middle, y=18), element("text", "★", x=middle, y=37)]
    else:
        marks = [element("text", rank.replace("T", "10"), x=middle, y=18)]
        if suit:
            # U+FE0E asks for the plain symbol rather than the emoji.
            marks.append(element("text", SUITS[suit] + "\ufe0e", x=middle, y=38, font_size=19))
    return element(
        "g",
        blank,
        *marks,
        id=_id(card),
        fill=_RED if rank == "R" or suit in ("H", "D") else _BLACK,
        font_size=15,
        font_weight="bold",
        text_anchor="middle",
    )
