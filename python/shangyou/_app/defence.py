"""The solver as an opponent in a puzzle."""

import shangyou as sy

# Bounds on the work of choosing among moves that are already proved equally good.
_MOST_MOVES = 100
_TIE_NODES = 50_000


def stubborn_move(solver: sy.Solver, solution: sy.Solution) -> sy.Move:
    """Of the best moves in a solved position, the one that leaves the fewest right answers."""
    state, sides = solution.state, solution.state.game.sides

    def values(at: sy.State) -> list[tuple[sy.Move, int | None]]:
        if at.count_moves() > _MOST_MOVES:
            return []
        found = solver.move_values(
            at, seat=solution.seat, objective=solution.objective, node_limit=_TIE_NODES
        )
        return list(found.items())

    def is_asked_about(seat: int) -> bool:
        return sides[seat] == sides[solution.seat]

    def ease(move: sy.Move) -> float:
        after = state.after(move)
        if after.is_over:
            return 0
        if is_asked_about(after.turn) == is_asked_about(state.turn):
            return 1
        right = [value in (solution.value, None) for _, value in values(after)]
        return sum(right) / len(right) if right else 1

    assert solution.best_move is not None
    equal = [move for move, value in values(state) if value == solution.value]
    return min([solution.best_move, *equal], key=ease)
