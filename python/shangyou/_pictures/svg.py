"""Scenes as SVG, with the seats round a table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, tostring

import shangyou as sy
from shangyou._catalogue import cards_text, word
from shangyou._pictures.cards import Card, arranged
from shangyou._pictures.faces import definition, fan, fan_size
from shangyou._pictures.markup import element
from shangyou._pictures.scene import Scene, Seat, places

_ACROSS, _BESIDE = 40, 10  # cards in a line: at the top or bottom, and at a side
_RIM, _GAP = 22, 8
_PLATE_WIDTH, _PLATE_HEIGHT, _TEXT_LINE = 180, 40, 20
_CENTRE_WIDTH = 250
_FELT, _WOOD, _PLATE = "#1c6149", "#5a3b26", "#123f30"
_CHALK, _DIM, _GOLD = "#fff", "#cfe6da", "#ffd866"


class _Place(NamedTuple):
    """Where a seat's things go: the middle of them all, and the top of each."""

    middle: float
    plate: float
    hand: float
    play: float
    remark: float
    per_line: int


class _Room:
    """The room that each of some seats needs, in any of the scenes."""

    def __init__(self, scenes: Sequence[Scene], numbers: Sequence[int], per_line: int) -> None:
        seats = [scene.seats[number] for scene in scenes for number in numbers]
        self._per_line = per_line
        self._hand = fan_size(max((len(seat.hand) for seat in seats), default=0), per_line)
        self._play = fan_size(max((len(seat.play) for seat in seats), default=0), per_line)
        self.width = max(_PLATE_WIDTH, self._hand[0], self._play[0]) if seats else 0
        self.height = _PLATE_HEIGHT + self._hand[1] + self._play[1] + _TEXT_LINE + 4 * _GAP
        self.height *= bool(seats)

    def place(self, middle: float, top: float, upward: bool = False) -> _Place:
        """The play is nearest the centre: below the hand, or with `upward` above it."""
        tops, edge = [], 0
        for height in (_PLATE_HEIGHT, self._hand[1], self._play[1], _TEXT_LINE):
            tops.append(top + (self.height - edge - height if upward else edge))
            edge += height + _GAP
        plate, hand, play, remark = tops
        return _Place(middle, plate, hand, play, remark, self._per_line)


class Canvas:
    """One layout with room for each of some scenes, so that nothing jumps between them."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        at = places(scenes[0])
        top, bottom = (_Room(scenes, at[side], _ACROSS) for side in ("top", "bottom"))
        side = _Room(scenes, at["left"] + at["right"], _BESIDE)
        kitty = fan_size(max(len(scene.kitty) for scene in scenes), _BESIDE)[1]
        self._facts_height = _TEXT_LINE * (1 + max(len(scene.facts) for scene in scenes))
        centre = self._facts_height + (kitty + _TEXT_LINE + _GAP if kitty else 0) + _GAP
        between = max(centre, side.height * len(at["left"]))
        self._width = 2 * _RIM + max(top.width, bottom.width, 2 * side.width + _CENTRE_WIDTH, 400)
        self._height = 2 * _RIM + top.height + between + bottom.height
        self._centre = _RIM + top.height + (between - centre) / 2

        middle, edge = self._width / 2, _RIM + side.width / 2
        self._places = {seat: top.place(middle, _RIM) for seat in at["top"]}
        self._places[at["bottom"][0]] = bottom.place(middle, _RIM + top.height + between, True)
        for name, across in [("left", edge), ("right", self._width - edge)]:
            for row, seat in enumerate(at[name]):
                self._places[seat] = side.place(across, _RIM + top.height + row * side.height)
        rows = [(*seat.hand, *seat.play, *scene.kitty) for scene in scenes for seat in scene.seats]
        self._cards = {card for row in rows for card in row}

    def picture(self, parts: Iterable[Element], description: str) -> Element:
        size = {"width": self._width - 10, "height": self._height - 10}
        felt = element("rect", x=5, y=5, rx=36, fill=_FELT, stroke=_WOOD, stroke_width=10, **size)
        return _picture(self._width, self._height, self._cards, [felt, *parts], description)

    def cards(self, number: int, hand: Sequence[Card], play: Sequence[Card]) -> Element:
        at = self._places[number]
        held = fan(hand, at.middle, at.hand, at.per_line)
        return element("g", *held, *fan(play, at.middle, at.play, at.per_line), class_="cards")

    def kitty(self, cards: Sequence[Card]) -> Element:
        top = self._centre + self._facts_height + _TEXT_LINE + _GAP
        return element("g", *fan(cards, self._width / 2, top, _BESIDE), class_="cards")

    def plate(self, number: int, seat: Seat) -> Element:
        """A seat's words."""
        at = self._places[number]
        box = {"x": at.middle - _PLATE_WIDTH / 2, "y": at.plate, "rx": 12, "fill": _PLATE}
        edge = {"stroke": _GOLD, "stroke_width": 2} if seat.to_move else {}
        colour = _GOLD if seat.to_move or seat.winning else _DIM
        return element(
            "g",
            element("rect", width=_PLATE_WIDTH, height=_PLATE_HEIGHT, **box, **edge),
            _name(seat.name, at.middle, at.plate + 17),
            element("text", seat.note, x=at.middle, y=at.plate + 33, fill=_DIM, font_size=12),
            element("text", seat.remark, x=at.middle, y=at.remark + 14, fill=colour),
        )

    def facts(self, title: str, facts: Sequence[str], has_kitty: bool) -> Element:
        middle, top = self._width / 2, self._centre + 14
        lines = [element("text", title, x=middle, y=top, font_weight="bold", font_size=15)]
        lines += [
            element("text", fact, x=middle, y=top + line * _TEXT_LINE)
            for line, fact in enumerate(facts, 1)
        ]
        if has_kitty:
            below = top + self._facts_height + _GAP
            lines.append(element("text", word("table.kitty"), x=middle, y=below))
        return element("g", *lines, fill=_DIM)


def still(scene: Scene) -> str:
    canvas = Canvas([scene])
    parts = [canvas.facts(scene.title, scene.facts, bool(scene.kitty))]
    for number, seat in enumerate(scene.seats):
        parts += [canvas.plate(number, seat), canvas.cards(number, seat.hand, seat.play)]
    parts += [canvas.kitty(scene.kitty)] if scene.kitty else []
    return _markup(canvas.picture(parts, _description(scene)))


def loose(cards: sy.Hand | sy.Move) -> str:
    """Cards by themselves, or the word for a move that has none."""
    width, height = fan_size(len(cards), _ACROSS) if len(cards) else (60, _TEXT_LINE)
    width, height = width + 2 * _GAP, height + 2 * _GAP
    faces = arranged(cards)
    parts = [element("rect", rx=8, fill=_FELT, width=width, height=height)]
    parts.append(element("g", *fan(faces, width / 2, _GAP, _ACROSS), class_="cards"))
    if not faces and isinstance(cards, sy.Move):
        parts.append(element("text", cards_text(cards), x=width / 2, y=_GAP + 14, fill=_DIM))
    return _markup(_picture(width, height, faces, parts, str(cards)))


def _picture(
    width: float, height: float, cards: Iterable[Card], parts: Iterable[Element], description: str
) -> Element:
    return element(
        "svg",
        element("defs", *map(definition, sorted(set(cards)))),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        font_family="Helvetica, Arial, sans-serif",
        font_size=13,
        text_anchor="middle",
        role="img",
        aria_label=description,
    )


def _markup(node: Element) -> str:
    return tostring(node, encoding="unicode") + "\n"


def _description(scene: Scene) -> str:
    """The picture in words, for screen readers."""
    rows = [[scene.title, *scene.facts]]
    for seat in scene.seats:
        hand, play = ([card.face for card in cards] for cards in (seat.hand, seat.play))
        rows.append([seat.name, seat.note, *hand, seat.remark, *play])
    if scene.kitty:
        rows.append([word("table.kitty"), *(card.face for card in scene.kitty)])
    return "; ".join(" ".join(filter(None, row)) for row in rows)


def _name(name: str, middle: float, baseline: float) -> Element:
    """A long name is cut short, with all of it as the tooltip. The reader's font is unknown."""
    room, shown = _PLATE_WIDTH - 3 * _GAP, ""
    for letter in name:
        wide = east_asian_width(letter) in "WF" or letter in "MWmw@%"
        room -= 13 if wide else 10 if letter.isupper() else 7
        if room < 0:
            shown += "…"
            break
        shown += letter
    tooltip = [element("title", name)] if shown != name else []
    return element("text", shown, *tooltip, x=middle, y=baseline, fill=_CHALK, font_weight="bold")
