"""A web page that steps through some play.

It holds every language, and shows the browser's. Steps share the parts of the table that they have
in common.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.resources import files
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, tostring

from shangyou._catalogue import LANGUAGES, SUITS, rank_text, speaking, word
from shangyou._pictures.cards import RED_SUITS, Card
from shangyou._pictures.comments import Comment
from shangyou._pictures.log import Entry, Group
from shangyou._pictures.markup import element
from shangyou._pictures.scene import Scene
from shangyou._pictures.svg import Canvas

_OPEN_LEVELS = 1  # of a strategy, at first
_BUTTONS = {"first": "page.start", "back": "page.back", "next": "page.next", "last": "page.end"}


class Story(NamedTuple):
    heading: str
    summary: str
    names: Sequence[str]
    scenes: Sequence[Scene]  # at the start, and after each move
    groups: Sequence[Group]
    comments: Sequence[Comment]  # on each move
    strategy: tuple[str, Sequence[Any]] | None = None  # its outline


class _Page:
    def __init__(self, tell: Callable[[], Story]) -> None:
        self._stories = {}
        for code in LANGUAGES:
            with speaking(code):
                self._stories[code] = tell()
        self._plain = self._stories["en"]  # for what is the same in every language
        self._canvas = Canvas(self._plain.scenes)
        self._parts: dict[object, tuple[int, Element]] = {}

    def html(self) -> Element:
        head = element(
            "head",
            element("meta", charset="utf-8"),
            element("meta", name="viewport", content="width=device-width, initial-scale=1"),
            element("title", self._plain.heading),
            _asset("style", "look.css"),
            _asset("style", "page.css"),
        )
        buttons = dict(_BUTTONS)
        if any(comment.mistake for comment in self._plain.comments):
            buttons["mistake"] = "page.next_mistake"
        start = element("g", *(part for _, part in self._drawing(0)), id="table")
        board = element(
            "section",
            element("h1", *self._said(lambda story: story.heading)),
            element("p", *self._said(lambda story: story.summary)),
            self._canvas.picture([start], self._plain.heading),
            element("nav", *(element("button", *self._word(k), id=n) for n, k in buttons.items())),
            element("p", id="caption", aria_live="polite"),
            *self._strategies(),
        )
        steps = element("div", *self._steps(), id="steps", class_="log panel")
        body = element(
            "body",
            element("main", board, steps),
            # Outside a template, a browser would build every card of every step on loading.
            element("template", element("svg", *(p for _, p in self._parts.values())), id="parts"),
            _asset("script", "page.js"),
        )
        return element("html", head, body, lang="en")

    def _strategies(self) -> Iterator[Element]:
        for code, story in self._stories.items():
            if story.strategy:
                heading, lines = story.strategy
                tree = element("p", heading), _folding(lines, _OPEN_LEVELS)
                yield element("div", *tree, class_="strategy", lang=LANGUAGES[code])

    def _said(self, text: Callable[[Story], str]) -> list[Element]:
        spans = []
        for code, story in self._stories.items():
            with speaking(code):
                if said := text(story):
                    spans.append(element("span", said, lang=LANGUAGES[code]))
        return spans

    def _word(self, key: str, **facts: object) -> list[Element]:
        return self._said(lambda _: word(key, **facts))

    def _part(
        self, draw: Callable[..., Element], *what: Any, code: str = ""
    ) -> tuple[int, Element]:
        key = code, draw, what
        if key not in self._parts:
            with speaking(code or "en"):
                part = draw(*what)
            if code:
                part.set("lang", LANGUAGES[code])
            self._parts[key] = len(self._parts), part
        return self._parts[key]

    def _drawing(self, step: int) -> Iterator[tuple[int, Element]]:
        canvas, scene = self._canvas, self._plain.scenes[step]
        for number, seat in enumerate(scene.seats):
            yield self._part(canvas.cards, number, seat.hand, seat.play)
        yield self._part(canvas.kitty, scene.kitty)
        for code, story in self._stories.items():
            scene = story.scenes[step]
            yield self._part(canvas.facts, scene.title, scene.facts, bool(scene.kitty), code=code)
            for number, seat in enumerate(scene.seats):
                yield self._part(canvas.plate, number, seat._replace(hand=(), play=()), code=code)

    def _step(self, number: int, *content: Element, mistake: bool = False) -> Element:
        parts = " ".join(str(index) for index, _ in self._drawing(number))
        button = element("button", *content, class_="entry")
        return element("li", button, data_parts=parts, class_="mistake" if mistake else "")

    def _steps(self) -> Iterator[Element]:
        yield element("ol", self._step(0, element("span", *self._word("page.start"), class_="who")))
        groups = self._plain.groups
        for at, group in enumerate(groups):
            if groups[-1].round and (not at or group.round != groups[at - 1].round):
                yield element("h2", *self._word("log.round", number=group.round + 1))
            yield self._heading(at)
            yield element("ol", *map(partial(self._entry, at), range(len(group.entries))))

    def _heading(self, at: int) -> Element:
        title = self._said(lambda story: story.groups[at].title)
        result = self._said(lambda story: story.groups[at].result(story.names))
        return element("h3", element("span", *title), element("span", *result))

    def _entry(self, group: int, index: int) -> Element:
        def of(story: Story) -> Entry:
            return story.groups[group].entries[index]

        at, seat, cards, _ = of(self._plain)
        move = *map(_chip, cards), *self._said(lambda story: of(story).text)
        return self._step(
            at + 1,
            element(
                "span", f"{at + 1}. ", *self._said(lambda story: story.names[seat]), class_="who"
            ),
            element("span", *move, class_="move"),
            element("span", *self._said(lambda story: story.comments[at].value), class_="value"),
            element("span", *self._said(lambda story: story.comments[at].text), class_="comment"),
            mistake=self._plain.comments[at].mistake,
        )


def page(tell: Callable[[], Story]) -> str:
    """`tell` is called once in each language."""
    return f"<!doctype html>\n{tostring(_Page(tell).html(), encoding='unicode', method='html')}\n"


def _folding(lines: Sequence[Any], open_levels: int) -> Element:
    def item(line: Any) -> Element:
        if not line.below:
            return element("li", line.text)
        parts = element("summary", line.text), _folding(line.below, open_levels - 1)
        return element("li", element("details", *parts, **{"open": ""} if open_levels > 0 else {}))

    return element("ul", *map(item, lines))


def _chip(card: Card) -> Element:
    rank, suit = card.face[:1], card.face[1:]
    kinds = "chip" + " red" * (rank == "R" or suit in RED_SUITS) + " trump" * card.trump
    return element("span", rank_text(rank) + (suit and SUITS[suit] + "\ufe0e"), class_=kinds)


def _asset(tag: str, name: str) -> Element:
    node = Element(tag)
    node.text = files("shangyou._pictures").joinpath(name).read_text(encoding="utf-8")
    return node
