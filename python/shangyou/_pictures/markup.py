"""Elements of SVG and HTML. ElementTree writes the markup, so that text is always escaped."""

import re
from xml.etree.ElementTree import Element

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
