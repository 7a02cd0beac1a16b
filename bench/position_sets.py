"""Seeded sets of positions, as lines of the solver protocol.

A kind is a game and its hand sizes: doudizhu-20-17-17. In Sheng Ji it is one size, and then the
seats unless there are four: tractor-8, tractor-5-6. Guandan has one size too. A last word, -place
or -payoff, names the objective. To write a set out:
python bench/position_sets.py KIND SIZE [SEED...]
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import shangyou as sy

RANKS = "3456789TJQKA2BR"
LEVELS = "23456789TJQKA"
FACES = [*(rank + suit for suit in "SHDC" for rank in LEVELS), "B", "R"]
DEFAULT_SEEDS = (1, 2, 3, 4)
# Positions in a set, pooled over the seeds. Any other kind gets OTHER_SIZE.
SIZES = {
    "doudizhu-13-13": 800,
    "doudizhu-17-17": 200,
    "doudizhu-20-17": 100,
    "doudizhu-8-8-8": 400,
    "doudizhu-11-11-11": 60,
    "doudizhu-20-17-17": 24,
    "zhengshangyou-18-18": 100,
    "zhengshangyou-6-6-6": 100,
    "zhengshangyou-6-6-6-place": 100,
    "zhengshangyou-12-12-12": 40,
    "zhengshangyou-12-12-12-place": 40,
    "zhengshangyou-4-4-4-4": 100,
    "zhengshangyou-4-4-4-4-place": 100,
    "zhengshangyou-8-8-8-8": 40,
    "zhengshangyou-8-8-8-8-place": 40,
    "paodekuai-16-16-16": 100,
    "guandan-6": 100,
    "guandan-8": 40,
    "puke-4-4-4-4-4": 100,
    "puke-8-8-8-8-8": 40,
    "tractor-6": 400,
    "tractor-8": 200,
    "tractor-10": 60,
    "tractor-12": 24,
    "tractor-13": 24,
    "tractor-4-6": 400,
    "tractor-6-6": 100,
    "tractor-8-6": 24,
}
OTHER_SIZE = 40


@dataclass(frozen=True)
class PositionSet:
    name: str
    game: str
    lines: tuple[str, ...]
    objective: str | None = None

    def states(self):
        return [READERS[self.game](self.game, line) for line in self.lines]


def deal_one_deck(rng, sizes, deck=RANKS[:13] * 4 + RANKS[13:]):
    cards = iter(rng.sample(deck, sum(sizes)))
    hands = ([next(cards) for _ in range(size)] for size in sizes)
    return ";".join("".join(sorted(hand, key=RANKS.index)) for hand in hands)


def deal_puke(rng, sizes):
    """From two decks, with a three for every seat."""
    deck = "3" * (8 - len(sizes)) + RANKS[1:13] * 8 + RANKS[13:] * 2
    cards = iter(rng.sample(deck, sum(sizes) - len(sizes)))
    hands = (["3", *(next(cards) for _ in range(size - 1))] for size in sizes)
    return ";".join("".join(sorted(hand, key=RANKS.index)) for hand in hands)


def read_hands(game, line):
    hands = line.split(";")
    return sy.game(game, players=len(hands)).position(hands)


def deal_ending(rng, sizes):
    """Equal hands from a deck for every two seats. One ending in ten has no trump suit."""
    size, players = sizes if len(sizes) > 1 else (*sizes, 4)
    cards = rng.sample(FACES * (players // 2), size * players)
    hands = [" ".join(sorted(cards[seat::players])) for seat in range(players)]
    trump = "-" if rng.random() < 0.1 else rng.choice("SHDC")
    facts = f"{rng.choice(LEVELS)} {trump} {rng.randrange(players)} {rng.choice([0, 0, 10])}"
    return ";".join([facts, *hands])


def kitty_worth(points, spare):
    """Some of the spare cards that count for exactly this much."""
    kitty = []
    for ranks, worth in [("KT", 10), ("5", 5)]:
        taken = [card for card in spare if card[0] in ranks][: points // worth]
        kitty, points = kitty + taken, points - worth * len(taken)
    if points:
        raise ValueError(f"the hands leave the kitty {points} points short")
    return kitty


def read_ending(game, line):
    facts, *hands = line.split(";")
    level, trump, turn, buried = facts.split()
    spare = Counter(FACES * (len(hands) // 2)) - Counter(" ".join(hands).split())
    return sy.game(game, players=len(hands)).position(
        hands,
        int(turn),
        level=level,
        trump=None if trump == "-" else trump,
        kitty=kitty_worth(int(buried), list(spare.elements())),
    )


def deal_guandan(rng, sizes):
    """A level, and four hands of one size."""
    cards = rng.sample(FACES * 2, 4 * sizes[0])
    return ";".join([rng.choice(LEVELS), *(" ".join(sorted(cards[seat::4])) for seat in range(4))])


def read_guandan(game, line):
    level, *hands = line.split(";")
    return sy.game(game).position(hands, level=level)


# For each game, how to draw a line from (generator, hand sizes), and how to read one back.
DEALERS = {
    "doudizhu": deal_one_deck,
    "zhengshangyou": deal_one_deck,
    "paodekuai": partial(deal_one_deck, deck=RANKS[:11] * 4 + "AAA2"),
    "guandan": deal_guandan,
    "puke": deal_puke,
    "tractor": deal_ending,
}
READERS = {
    "doudizhu": read_hands,
    "zhengshangyou": read_hands,
    "paodekuai": read_hands,
    "guandan": read_guandan,
    "puke": read_hands,
    "tractor": read_ending,
}


def seeded(kind, size=None, seeds=DEFAULT_SEEDS):
    """The seeds take turns, so a smaller set is the start of a larger one."""
    cards = kind.removesuffix("-place").removesuffix("-payoff")
    game, *sizes = cards.split("-")
    if game not in DEALERS or not sizes or not all(each.isdecimal() for each in sizes):
        raise ValueError(f"{kind!r} is not one of {', '.join(DEALERS)} followed by hand sizes")
    streams = [random.Random(f"{cards}/{seed}") for seed in seeds]
    lines = (
        DEALERS[game](streams[index % len(streams)], [int(each) for each in sizes])
        for index in range(size or SIZES.get(kind, OTHER_SIZE))
    )
    return PositionSet(kind, game, tuple(lines), kind[len(cards) + 1 :] or None)


def from_file(path, size=None):
    """The file's name starts with its game, as a kind does."""
    path = Path(path)
    game = path.stem.split("-")[0]
    if game not in READERS:
        raise ValueError(f"the name of {path} must start with one of {', '.join(READERS)}")
    lines = (line.partition("#")[0].strip() for line in path.read_text("utf-8-sig").splitlines())
    return PositionSet(path.name, game, tuple(filter(None, lines))[:size])


if __name__ == "__main__":
    print(*seeded(sys.argv[1], int(sys.argv[2]), sys.argv[3:] or DEFAULT_SEEDS).lines, sep="\n")
