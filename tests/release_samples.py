"""A value of every class, and a run of every kind, made with the public API of release 0.1.0.

Each release ran this module to write its fixtures, so its calls must stay as they are.
"""

import shangyou as sy
from shangyou.pettingzoo import env

DUEL = sy.game("doudizhu", players=2)
DOUDIZHU = sy.game("doudizhu")
HOUSE = sy.game(
    "zhengshangyou", players=4, allow=["trio"], ban=["bomb"], chain_top="2", pass_locks=True
)
PUKE = sy.game("puke", players=4, jokers="wild", after_out="must_beat", spare_threes=False)
FAMILY = sy.game("shengji", players=6)
TRACTOR = sy.game("tractor", failed_throw_penalty=10, kitty_multiplier="power", must_play=["5"])

PUZZLE = DUEL.position(["KK5543", "225543"])
ENDING = TRACTOR.position(["AH KH", "5H 3S", "TH 4C", "4H 6H"], trump="S", kitty="TD 3D")
THROW = TRACTOR.position(
    ["AH 9H 9H 3D", "JH JH 3C 4S", "4C 5C 6C 7S", "4H 5H 6D KD"],
    level="7",
    trump="S",
    dealer=2,
    kitty="TD",
    points=35,
)
ROCKET_DEALS = DOUDIZHU.deals(holds={0: "BR"}, bombs={1: (1, 2)})
TRUMP_DEALS = TRACTOR.deals(holds={2: "AH AH"}, trumps={1: 10}, points={0: (20, 60)})

# The arguments of runs that have a checkpoint, which holds the first half of the trials.
RUNS = {
    "climbing": (sy.simulate, HOUSE, 24, {"seed": 2**64 - 1}),
    "summary_only": (sy.simulate, PUKE, 24, {"seed": 2, "arrays": False}),
    "constrained": (sy.simulate, ROCKET_DEALS, 24, {"seed": 3}),
    "rounds": (sy.simulate, TRUMP_DEALS, 24, {"seed": 4}),
    "matches": (sy.simulate_matches, FAMILY, 4, {"seed": 5}),
}
BATCH = [PUZZLE, ENDING, PUZZLE.after("KK"), THROW, HOUSE.position(["35K", "4A", "66", "9"])] * 4
BATCH_LIMITS = {"time_limit": 600, "node_limit": 10**6, "memory_mb": 16}


def first_move(view):
    return view.legal_moves()[0]


def match_with_a_revoke():
    """Some way into the second round. The first follow that can be a revoke is one."""
    match, revoked = sy.Match(TRACTOR, seed=7, index=3), False
    while match.rounds == 0 or match.phase != "playing" or len(match.state.trick) != 2:
        if not revoked and match.phase == "playing" and match.state.trick:
            cards = list(match.hands[match.turn])[-len(match.state.trick[0]) :]
            if not match.is_legal(cards):
                match, revoked = match.after_revoke(cards), True
                continue
        match = match.after(match.choice("random"))
    return match


def records():
    midgame = HOUSE.position(
        ["", "449", "35KK", "6A2"], turn=3, to_beat="7", by=1, passed=[2], played="33888"
    )
    throw_and_revoke = ["AH 9H 9H", "JH JH", "4C 5C", "6D KD"]
    return {
        "typed_names": sy.Record(PUZZLE, ["KK", "22"], names=["小明", "No: #1"]),
        "no_moves": sy.Record(DOUDIZHU.deal(1)),
        "midgame": sy.Record(midgame, ["A", "pass"]),
        "whole_deal": sy.replay(PUKE, 3, "random", seed=1),
        "throw_and_revoke": sy.Record(THROW, throw_and_revoke, revokes=[3]),
        "midtrick": sy.Record(THROW.after("AH 9H 9H").after_revoke("3C 4S"), ["4C 7S"]),
        "match": sy.Record(match_with_a_revoke(), names=["Mei", "Bo", "Lin", "0"]),
    }


def results():
    """Everything that has a `save` for `sy.load`."""
    runs = {
        f"run_{name}": simulate(source, trials, "random", **keywords)
        for name, (simulate, source, trials, keywords) in RUNS.items()
    }
    return {
        **runs,
        "run_of_bots": sy.simulate(DOUDIZHU, 6, [first_move, "greedy", "random"]),
        "patterns": sy.pattern_frequencies(TRACTOR, 200, seed=1),
        "tournament": sy.tournament(DUEL, {"甲": "greedy", "first": first_move}, 20, seed=2),
        "edge": sy.first_player_edge({"house": HOUSE, "puke": PUKE}, 50, "random", seed=3),
        "puzzles": sy.find_puzzles(DUEL, 5, deals=150, seed=4),
        "puzzles_shengji": sy.find_puzzles(TRACTOR, 3, deals=60, seed=5),
    }


def raised(call, *arguments):
    try:
        call(*arguments)
    except sy.Error as error:
        return error
    raise AssertionError(f"{call} took {arguments}")


def environment(game, steps):
    made = env(game, render_mode="ansi")
    made.reset(seed=9)
    made.reset()
    for _ in range(steps):
        made.step(int(made.last()[0]["action_mask"].argmax()))
    return made


def batch_step(game, steps):
    tables = sy.Tables(game, 3, seed=1, threads=1)
    step = tables.reset()
    for _ in range(steps):
        step = tables.step(step.actions[step.offsets[:-1]])
        if step.done.any():
            break
    return step


def values():
    """Everything that pickles."""
    recorded, saved = records(), results()
    ends = {name: record.states()[-1] for name, record in recorded.items()}
    midtrick = ends["midtrick"]
    bombed = DOUDIZHU.position(["45KK", "3AA", "67"], turn=1, to_beat="9", bombs=2, shown="K")
    followed = sy.solve(ENDING, seat=1)
    assert followed.best_move == followed.line[0]  # once read, both go into the pickle
    review = sy.review(sy.Record(PUZZLE, ["KK", "22"], names=["Mei", "Bo"]), None)
    advice = sy.advise(DOUDIZHU.position(["3K2", "4", "55A"]).view(0))
    return {
        "game": HOUSE,
        "game_doudizhu": DUEL,
        "game_puke": PUKE,
        "game_shengji": FAMILY,
        "game_tractor": TRACTOR,
        "state": bombed,
        "state_locked": recorded["midgame"].start,
        "state_over": ends["whole_deal"],
        "state_shengji": midtrick,
        "state_shengji_dealt": FAMILY.deal(1, 2),
        "state_shengji_over": ENDING.after("AH", "5H", "TH", "4H", "KH", "3S", "4C", "6H"),
        "view": bombed.view(1),
        "view_shengji": midtrick.view(3),
        "view_of_the_dealer": midtrick.view(2),
        "hand": bombed.hands[0],
        "hand_shengji": THROW.hands[2],
        "move": DOUDIZHU.leads("444555BK")[-1],
        "move_pass": bombed.legal_moves()[-1],
        "move_set": PUKE.leads("399B")[-1],
        "move_shengji": recorded["throw_and_revoke"].moves[0],
        "deals": ROCKET_DEALS,
        "deals_shengji": TRUMP_DEALS,
        "order": sy.trump_order("7", "S"),
        "order_no_trump": sy.trump_order("A"),
        "match": ends["match"],
        "match_naming": sy.Match(FAMILY, seed=1),
        "score": sy.Score(TRACTOR).after(35, 0, 120),
        "score_over": sy.Score(TRACTOR, 1, ("K", "A")).after(0),
        **{
            f"record_{name}": recorded[name]
            for name in ("typed_names", "throw_and_revoke", "match")
        },
        "solution": sy.solve(DUEL.position(["3A", "K"]), time_limit=600, memory_mb=16),
        "solution_with_line": followed,
        "solution_stopped": sy.solve(HOUSE.deal(1), objective="place", node_limit=1),
        "move_values": sy.move_values(PUZZLE),
        "move_values_shengji": sy.move_values(ENDING),
        "advice": advice,
        "advice_sampled": sy.advise(THROW.view(0), samples=10, node_limit=0),
        "advice_row": advice[0],
        "review": review,
        "review_row": review.mistakes[0],
        **saved,
        "summary": saved["run_rounds"].summary,
        "estimate": saved["run_climbing"].summary.overall["length"],
        "puzzle": saved["puzzles"][0],
        "encoding": sy.Encoding(DOUDIZHU),
        "encoding_shengji": sy.Encoding(TRACTOR),
        "step": batch_step(HOUSE, 500),
        "step_shengji": batch_step(TRACTOR, 3),
        "environment": environment(HOUSE, 5),
        "environment_midmove": environment(TRACTOR, 1),
        "error": raised(sy.simulate, DUEL, -1),
        "error_rules": raised(sy.game, "bridge"),
        "error_notation": raised(DUEL.leads, "BJ"),
        "error_position": raised(DUEL.leads, "33333"),
        "error_illegal_move": raised(PUZZLE.after, "34"),
    }
