"""A bot of your own, in a duplicate tournament against the built-in policies."""

import argparse

import shangyou as sy

GAME = sy.game("doudizhu")


def tidy(view: sy.ClimbingView) -> sy.Move | str:
    """Plays so that the rest of the hand takes the fewest plays, and lets a partner's play stand.

    A policy is any function from a seat's view to a move.
    """
    plays = [move for move in view.legal_moves() if move.pattern != "pass"]
    if plays and len(max(plays, key=len)) == len(view.hand):
        return max(plays, key=len)
    if not plays or (view.by is not None and GAME.sides[view.by] == GAME.sides[view.seat]):
        return "pass"
    return min(plays, key=lambda move: len(sy.fewest_plays(GAME, view.after(move).hand)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    print(sy.tournament(GAME, [tidy, "random", "greedy"], deals=parser.parse_args().deals))
