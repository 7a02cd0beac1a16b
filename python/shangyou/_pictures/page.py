"""A web page that steps through some play. Steps share the rows that they have in common."""

from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from shangyou._pictures.scene import Scene
from shangyou._pictures.svg import Canvas, element


class Frame(NamedTuple):
    scene: Scene
    move: str
    value: str = ""
    comment: str = ""
    mistake: bool = False


def page(heading: str, summary: str, steps: Sequence[Frame]) -> str:
    """The first step is the start, and each other one shows the table after its move."""
    canvas = Canvas([step.scene for step in steps])
    parts: dict[object, Element] = {}

    def drawn(scene: Scene) -> list[Element]:
        if scene.title not in parts:
            parts[scene.title] = canvas.title(scene.title)
        for placed in enumerate(scene.rows):
            if placed not in parts:
                parts[placed] = canvas.row(*placed)
        return [parts[key] for key in (scene.title, *enumerate(scene.rows))]

    drawings = [drawn(step.scene) for step in steps]
    numbers = {part: str(number) for number, part in enumerate(parts.values())}
    items = [
        _item(number, step, " ".join(numbers[part] for part in drawing))
        for number, (step, drawing) in enumerate(zip(steps, drawings, strict=True))
    ]
    buttons = {"first": "Start", "back": "← Back", "next": "Next →", "last": "End"}
    if any(step.mistake for step in steps):
        buttons["mistake"] = "Next mistake"
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", heading),
        _asset("style", "page.css"),
    )
    board = element(
        "section",
        element("h1", heading),
        element("p", summary),
        canvas.picture([element("g", *drawings[0], id="table")], "The table"),
        element("nav", *(element("button", text, id=name) for name, text in buttons.items())),
        element("p", id="caption", aria_live="polite"),
    )
    body = element(
        "body",
        element("main", board, element("ol", *items, id="steps")),
        # Outside a template, a browser would build every card of every step on loading.
        element("template", element("svg", *parts.values()), id="parts"),
        _asset("script", "page.js"),
    )
    html = tostring(element("html", head, body, lang="en"), encoding="unicode", method="html")
    return f"<!doctype html>\n{html}\n"


def _item(number: int, step: Frame, parts: str) -> Element:
    button = element(
        "button",
        element("span", str(number or ""), class_="number"),
        element("span", step.move, class_="move"),
        element("span", step.value, class_="value"),
        element("span", step.comment, class_="comment"),
    )
    return element("li", button, data_parts=parts, class_="mistake" if step.mistake else "")


def _asset(tag: str, name: str) -> Element:
    node = Element(tag)
    node.text = files("shangyou._pictures").joinpath(name).read_text(encoding="utf-8")
    return node
