"""Values with a triple in place of a true pair, and what must stay true of them once stored.

Release 0.2.0 ran this module to write tests/fixtures/0.2.0/protected_triples.
"""

import hashlib

import shangyou as sy

HANDS = ["QS QS KS KS 3C 4C", "6S 6S 6S 9S 9S 4S", "3D 4D 5D 6D TD KD", "3H 4H 5H 6H 7H 8H"]
MOVES = ["QS QS KS KS", "4S 6S 6S 6S", "3D 4D 5D TD", "3H 4H 5H 6H", "3C", "9S", "KD", "7H"]
STRICT_MOVES = [MOVES[0], "6S 6S 9S 9S", *MOVES[2:5], "4S", *MOVES[6:]]


def game(protect, players=4):
    return sy.game("tractor", players=players, decks=3, protect_triples=protect)


def values(protect, moves):
    record = sy.Record(game(protect).position(HANDS), moves, [*"ABCD"])
    within = record.states()[2]  # the follow is on the table
    return {
        "record": record,
        "record from the trick": sy.Record(within, moves[2:]),
        "state": within,
        "view": within.view(1),
        "view with history": record.view(1),
        "view with history from the trick": sy.Record(within, moves[2:]).view(1),
    }


def batch(protect):
    return values(protect, STRICT_MOVES)["record"].states()[:6]


def story(record):
    """A digest of each move with the turn, the points and the trick's winner after it."""
    steps = []
    for move, now in zip(record.moves, record.states()[1:], strict=True):
        state = (now.state or now.last_round) if isinstance(now, sy.Match) else now
        winner = state and state.last_trick and state.last_trick.winner
        steps.append((str(move), now.turn, state and state.points, winner))
    return hashlib.sha256(repr((steps, record.revokes)).encode()).hexdigest()[:16]
