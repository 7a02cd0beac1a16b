"""How a round ended, in sentences."""

import shangyou as sy
from shangyou._catalogue import word
from shangyou._pictures.phrases import levels_text, points_meaning, standing


def round_result(
    before: sy.State | sy.View, end: sy.State, payoff: int | None, score: sy.Score | None
) -> list[str]:
    """`before` is the position before the last move, and `score` the one after the round."""
    lines = []
    if isinstance(end, sy.ClimbingState):
        lines += [word("round.spring")] * end.is_spring
    else:
        assert isinstance(before, sy.ShengjiState | sy.ShengjiView) and end.last_trick
        if kitty := max(0, end.points - before.points - end.last_trick.points):
            lines.append(word("round.kitty_taken", points=kitty))
        lines += [word("verdict.points", value=end.points), points_meaning(end.game, end.points)]
    if score is not None:
        lines += [word("round.levels", levels=levels_text(score)), standing(score)]
    if payoff is not None:
        lines.append(word("round.you_score", payoff=f"{payoff:+}"))
    return lines
