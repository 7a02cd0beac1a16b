"""The flags of a view before the first lead."""

from collections.abc import Mapping
from typing import Any

import shangyou as sy
from shangyou._cli.arguments import flag_name
from shangyou._cli.move_log import read_log


def asks_for_bids(flags: Mapping[str, Any]) -> bool:
    return bool({"naming", "bids"} & flags.keys())


def opening_keywords(flags: Mapping[str, Any], known: set[str], example: str) -> dict[str, Any]:
    """Those of `game.opening_view`, which beside the seat and the bids takes the `known`."""
    if foreign := flags.keys() - known - {"seat", "bids", "naming"}:
        raise sy.Error(f"{flag_name(min(foreign))} does not apply before the first lead")
    bids = read_log(flags.get("bids", ()))
    if any(seat is None for seat, _ in bids):
        raise sy.Error(f"write each of --bids as {example}")
    return {name: value for name, value in flags.items() if name != "naming"} | {"bids": bids}
