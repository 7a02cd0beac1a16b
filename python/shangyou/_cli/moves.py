"""`shangyou moves`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import click

import shangyou as sy
from shangyou._cli import arguments, output
from shangyou._cli.games import GameChoice, game_fields
from shangyou._cli.positions import build_position, given, position_fields, split_hands


@click.command()
@click.argument("game")
@click.argument("hands", nargs=-1)
@arguments.game_flags
@arguments.position_flags
@output.json_flag
def moves(
    game: str,
    hands: Sequence[str],
    players: int | None,
    settings: Sequence[tuple[str, str]],
    as_json: bool,
    **flags: Any,
) -> None:
    """List the leads of one hand, or the legal moves of a position.

    \b
    shangyou moves zhengshangyou 3334567
    shangyou moves doudizhu 5599KK 3A --to-beat 88
    """
    choice, cards = GameChoice(game, players, settings), split_hands(hands)
    if len(cards) == 1 and not given(flags):
        rules = choice.build()
        fields, legal = game_fields(rules), rules.leads(cards[0])
    else:
        state = build_position(choice, cards, flags)
        fields, legal = position_fields(state), state.legal_moves()
    if as_json:
        listed = [{"move": str(move), "pattern": move.pattern} for move in legal]
        output.write_json({**fields, "moves": listed})
        return
    output.write(f"{len(legal):,} {'move' if len(legal) == 1 else 'moves'}")
    if legal:
        groups = by_pattern(legal).items()
        output.write_table(
            ["pattern", "count", "moves"],
            ([pattern, f"{len(group):,}", " ".join(map(str, group))] for pattern, group in groups),
        )


def by_pattern(legal: Sequence[sy.Move]) -> dict[str, list[sy.Move]]:
    groups = defaultdict(list)
    for move in legal:
        groups[move.pattern].append(move)
    return groups
