"""Node counts over a fixed set. A change that leaves the search alone leaves them the same."""

import sys
import zlib

import shangyou as sy
from position_sets import seeded

KINDS = [
    "doudizhu-17-17",
    "doudizhu-11-11-11",
    "zhengshangyou-18-18",
    "zhengshangyou-8-8-8-place",
    "zhengshangyou-6-6-6-6",
    "puke-6-6-6-6-6",
    "tractor-7",
    "tractor-4-6",
]
POSITIONS = 30
NODE_LIMIT = 100_000
EXPECTED = "976420f9"  # to be changed only with the search, on purpose


def main():
    everything = []
    for kind in KINDS:
        chosen = seeded(kind, POSITIONS)
        solutions = sy.solve_many(
            chosen.states(), objective=chosen.objective, node_limit=NODE_LIMIT, threads=1
        )
        everything += [(each.bounds, each.nodes) for each in solutions]
        print(f"{kind:28}{sum(each.nodes for each in solutions):12,}")
    signature = f"{zlib.crc32(repr(everything).encode()):08x}"
    print("signature", signature)
    if signature != EXPECTED:
        sys.exit(f"the search has changed: the signature was {EXPECTED}")


if __name__ == "__main__":
    main()
