"""`shangyou moves`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import arguments, output
from shangyou._app.cli.arguments import given, split_hands
from shangyou._app.cli.games import GameChoice, game_flags, game_json
from shangyou._app.cli.positions import build_position, position_fields, refuse_foreign
from shangyou._app.cli.report import moves_text


@click.command()
@click.argument("game")
@click.argument("hands", nargs=-1)
@game_flags
@arguments.position_flags
@output.json_flag
def moves(choice: GameChoice, hands: Sequence[str], as_json: bool, **flags: Any) -> None:
    """List the leads of one hand, or the legal moves of a position.

    \b
    shangyou moves zhengshangyou 3334567
    shangyou moves doudizhu 5599KK 3A --to-beat 88
    shangyou moves tractor "AH KH;5H 3S;TH 4C;4H 6H" --trump S
    """
    cards = split_hands(hands)
    legal: Sequence[sy.Move]
    details = given(flags)
    rules = choice.build() if len(cards) == 1 and details.keys() <= {"level"} else None
    if isinstance(rules, sy.ClimbingGame | sy.GuandanGame):  # whose leads need no other hands
        refuse_foreign(rules, details, rules.hand)
        fields, legal = {**game_json(rules), **details}, rules.leads(cards[0], **details)
    else:
        state = build_position(choice, cards, flags)
        rules, fields, legal = state.game, position_fields(state), state.legal_moves()
    if as_json:
        listed = [{"move": str(move), "pattern": move.pattern} for move in legal]
        output.write_json({**fields, "moves": listed})
        return
    output.write(f"{len(legal):,} {'move' if len(legal) == 1 else 'moves'}")
    if legal:
        groups = by_pattern(legal).items()
        output.write_table(
            ["pattern", "count", "moves"],
            ([pattern, f"{len(group):,}", moves_text(rules, group)] for pattern, group in groups),
        )


def by_pattern(legal: Sequence[sy.Move]) -> dict[str, list[sy.Move]]:
    groups = defaultdict(list)
    for move in legal:
        groups[move.pattern].append(move)
    return groups
