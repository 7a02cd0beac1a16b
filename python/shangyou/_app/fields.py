"""Results as the JSON that both the command line and the server give."""

import math
from collections.abc import Mapping
from typing import Any

import shangyou as sy


def finite(number: float) -> float | None:
    """Too few samples leave an interval unbounded, and JSON has no infinity."""
    return number if math.isfinite(number) else None


def move_or_none(move: sy.Move | None) -> str | None:
    return None if move is None else str(move)


def solution_fields(solution: sy.Solution) -> dict[str, Any]:
    names = "seat", "objective", "value", "exact", "bounds", "nodes"
    return {name: getattr(solution, name) for name in names}


def advice_fields(advice: sy.Advice) -> dict[str, Any]:
    moves = [
        {"move": str(row.move), "estimate": row.estimate, "error": finite(row.error)}
        | {"verdict": row.verdict, "reason": row.reason and _reason_fields(row.reason)}
        for row in advice
    ]
    return {name: value for name, value in vars(advice).items() if name != "rows"} | {
        "moves": moves
    }


def _reason_fields(reason: sy.Reason) -> dict[str, Any]:
    return vars(reason) | {
        "text": str(reason),
        "example": reason.example,
        "condition": reason.condition._asdict(),
        "better": str(reason.better),
        "worse": str(reason.worse),
        "layout": [*map(str, reason.layout.hands)],
    }


def row_fields(row: sy.ReviewRow) -> dict[str, Any]:
    lists = {name: [*map(str, getattr(row, name))] for name in ("better", "refutation")}
    moves = {"move": str(row.move), "advised": move_or_none(row.advised)}
    return vars(row) | lists | moves | {"exact": row.exact}


def by_loss(values: Mapping[sy.Move, int | None], best: int | None) -> list[sy.Move]:
    """The best moves first, and the unfinished ones last."""

    def loss(move: sy.Move) -> float:
        return math.inf if (value := values[move]) is None else abs(value - (best or 0))

    return sorted(values, key=loss)
