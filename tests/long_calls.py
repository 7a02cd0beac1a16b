"""Every kind of call that can run long, as code. None of these would end within a minute."""

SETUP = """
import itertools
import shangyou as sy

PUKE, TRACTOR = sy.game("puke"), sy.game("tractor")
EASY, HARD = sy.game("doudizhu").position(["3", "4", "5"]), TRACTOR.deal(0)
FEW_WORLDS_FIT = TRACTOR.deal(0, 113).after("KH KH AH AH", "6H 6H 8H 8H")
MANY_MOVES = TRACTOR.deal(2479).after("3C 3C 4C 4C TC TC 2S 2S 2C 2C R")
WITH_KITTY = f"{HARD.hands[HARD.dealer]} {HARD.kitty}"

def mover(state):
    return state.view(state.turn)

def without_its_line(state):
    load, (version, kind, question, *_), _ = sy.solve(state, node_limit=1).__reduce__()
    return load(version, kind, (*question[:4], None, *question[5:]), (80, 80), 1)
"""

CALLS = {
    "solve": "sy.solve(PUKE.deal(0), objective='place')",
    "solve on threads": "sy.solve(HARD, threads=2)",
    "move_values": "sy.move_values(MANY_MOVES)",
    "line": "without_its_line(HARD).line",
    "solve_many": "sy.solve_many([HARD] * 3, threads=2)",
    "reading positions": "sy.solve_many(itertools.repeat(EASY), checkpoint='never written')",
    "solve_each": "list(sy.solve_each(lambda _, state: sy.solve(state), [HARD]))",
    "review": "sy.review(sy.Record(HARD, HARD.legal_moves()[:1]), None)",
    "advise": "sy.advise(mover(FEW_WORLDS_FIT), time_limit=1000, threads=2)",
    "choose": "[sy.choose(mover(HARD), 'search:100000') for _ in itertools.count()]",
    "advice on a burial": "sy.advise(TRACTOR.opening_view(WITH_KITTY, trump='S'), 10**8)",
    "the expert": "sy.simulate(TRACTOR, 10**12, 'expert', arrays=False, opening='policy')",
    "batches": "sy.simulate(PUKE, 10**6, sy.Batched(lambda views: map(sy.choose, views)))",
    "a match's bots": "sy.simulate_matches(TRACTOR, 1, 'search:100000')",
    "sample": "[mover(FEW_WORLDS_FIT).sample(10**6) for _ in itertools.count()]",
    "believed worlds": "[mover(HARD).sample(10**6, belief=True) for _ in itertools.count()]",
    "simulate": "sy.simulate(PUKE, 10**12, threads=1, arrays=False)",
    "simulate on threads": "sy.simulate(PUKE, 10**12, 'greedy', threads=2, arrays=False)",
    "a policy's search": "sy.simulate(TRACTOR, 99, lambda view: sy.choose(view, 'search:100000'))",
    "simulate_matches": "sy.simulate_matches(TRACTOR, 10**12, arrays=False)",
    "replay": "[sy.replay(TRACTOR, at, 'search:100000') for at in itertools.count()]",
    "tournament": "sy.tournament(TRACTOR, ['search', 'greedy'])",
    "first_player_edge": "sy.first_player_edge([TRACTOR], policy='search')",
    "pattern_frequencies": "sy.pattern_frequencies(PUKE, 10**12)",
    "find_puzzles": "sy.find_puzzles(TRACTOR, 25, node_limit=None)",
    "rare deals": "all(map(sy.game('doudizhu').deals(bombs={1: 3}).deal, itertools.count()))",
    "move_values_many": "sy.move_values_many([HARD])",
    "reading views": "sy.legal_moves_many(itertools.repeat(EASY))",
    "advice on a bid": "sy.advise(sy.Match(EASY.game, 1, first=0).view(0), 10**8)",
    "bots at tables": "sy.Tables(PUKE, 10**4, bots=['search:100000'] * 4 + [None])",
    "fewest_plays_many": "sy.fewest_plays_many(PUKE, itertools.repeat('34'))",
}
