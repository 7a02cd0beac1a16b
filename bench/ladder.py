"""The bots' ladder, as a Markdown table: `python bench/ladder.py --help`.

A challenger takes each side of every deal in turn, and the other policy takes the remaining seats.
"""

import argparse
import pkgutil
import time
from itertools import product
from types import SimpleNamespace

import numpy as np

import shangyou as sy

TABLES = {
    "zhengshangyou-2": sy.game("zhengshangyou", players=2),
    "zhengshangyou-3": sy.game("zhengshangyou"),
    "doudizhu": sy.game("doudizhu"),
    "paodekuai": sy.game("paodekuai"),
    "guandan": sy.game("guandan", level="random"),
    "puke": sy.game("puke"),
    "shengji": sy.game("shengji"),
    "tractor": sy.game("tractor"),
}
HOUSE_RULES = [
    ("zhengshangyou", {"players": 4, "allow": ["trio", "trio_pair", "rocket"]}),
    ("zhengshangyou", {"players": 6, "pass_locks": True}),
    ("zhengshangyou", {"ban": ["bomb"], "min_straight": 3, "chain_top": "2"}),
    ("zhengshangyou", {"wild": ["B", "R"]}),
    ("zhengshangyou", {"players": 4, "wild": ["2", "B", "R"]}),
    ("zhengshangyou", {"players": 4, "decks": 2}),
    ("zhengshangyou", {"players": 4, "teams": True}),
    ("zhengshangyou", {"players": 6, "teams": True, "after_out": "partner_leads"}),
    ("zhengshangyou", {"must_answer": True}),
    ("doudizhu", {"must_answer": True}),
    ("doudizhu", {"players": 2}),
    ("doudizhu", {"ban": ["four_singles", "four_pairs", "trio_pair"], "pass_locks": True}),
    ("paodekuai", {"players": 2, "cards": 15}),
    ("paodekuai", {"must_answer": False, "last_card": False, "short_answers": False}),
    ("puke", {"must_answer": True}),
    ("puke", {"players": 6, "teams": True}),
    ("puke", {"players": 3, "jokers": "trump"}),
    ("puke", {"players": 8, "jokers": "wild", "spare_threes": False}),
    ("shengji", {"players": 6}),
    ("shengji", {"players": 6, "decks": 2}),
    ("tractor", {"decks": 1}),
    ("tractor", {"decks": 3}),
    ("tractor", {"throws": False, "kitty_multiplier": "power"}),
]
QUICK_FACTOR = 10  # times as many deals for the rungs without a search


class RuleAgent:
    """RLCard's Dou Dizhu rule agent as a policy, choosing among the answers that RLCard lists."""

    def __init__(self):
        from rlcard.games.doudizhu.utils import get_gt_cards
        from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

        self.agent, self.answers = DouDizhuRuleAgentV1(), get_gt_cards

    def __call__(self, view):
        hand, trace, actions = str(view.hand), [], []
        if view.to_beat is not None:
            trace = [(view.by, str(view.to_beat))]
            if view.by != (previous := (view.seat - 1) % 3):
                trace.append((previous, "pass"))
            player = SimpleNamespace(current_hand=[SimpleNamespace(rank=rank) for rank in hand])
            listed = self.answers(player, SimpleNamespace(played_cards=str(view.to_beat)))
            # RLCard reads a few planes in two ways, where a move here has one reading.
            legal = set(map(str, view.legal_moves()))
            actions = [action for action in listed if action in legal]
        seen = {"current_hand": hand, "trace": trace, "actions": actions}
        return str(self.agent.step({"raw_obs": {**seen, "landlord": 0, "self": view.seat}}))


def as_policy(name):
    if name == "rlcard":
        return RuleAgent()
    return pkgutil.resolve_name(name[1:])() if name.startswith("@") else name


def sides(game):
    seats = range(game.players)
    return [[seat for seat in seats if game.sides[seat] == side] for side in sorted({*game.sides})]


def interval(by_side, style):
    """A deal's rotations are not independent, so each deal counts once."""
    by_deal = np.mean(by_side, axis=0)
    margin = 1.96 * by_deal.std(ddof=1) / np.sqrt(len(by_deal))
    return f"{by_deal.mean():{style}} ± {margin:{style.lstrip('+')}}"


def rung(game, challenger, field, deals, seed, threads):
    wins, payoffs, start = [], [], time.process_time()
    opponent = as_policy(field)
    np.random.seed(seed)  # RLCard's agent draws from NumPy's global generator
    for side in sides(game):
        policies = [challenger if seat in side else opponent for seat in range(game.players)]
        run = sy.simulate(game, deals, policies, seed, threads)
        payoffs.append(run.payoffs[:, side].sum(axis=1))
        is_race = not isinstance(game, sy.ShengjiGame)
        wins.append(np.isin(run.winner, side) if is_race else payoffs[-1] > 0)
    milliseconds = 1000 * (time.process_time() - start) / deals / len(wins)
    figures = interval(wins, ".1%"), f"{1 / len(wins):.0%}", interval(payoffs, "+.2f")
    return challenger, field, f"{deals:,}", *figures, f"{float(f'{milliseconds:.2g}'):g}"


def rungs(options):
    if options.house_rules:
        for name, rules in HOUSE_RULES:
            label = ", ".join([name, *(f"`{key}={value}`" for key, value in rules.items())])
            yield label, sy.game(name, **rules), "expert", "greedy"
        return
    if options.levels:
        for name, level in product(options.games, range(1, 8)):
            yield name, TABLES[name], f"level:{level + 1}", f"level:{level}"
        return
    for name in options.games:
        pairs = [("greedy", "random"), ("expert", "greedy"), (options.search, "expert")]
        if options.against:
            pairs = [(challenger, options.against) for challenger, _ in pairs]
        elif name == "doudizhu":
            pairs += [(challenger, "rlcard") for challenger, _ in pairs]
        yield from (
            (name, TABLES[name], *pair) for pair in pairs if options.only in (None, pair[0])
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--deals", type=int, default=300, help="for each rung with a search")
    parser.add_argument("--search", default="search", help="the policy, such as search:500")
    parser.add_argument("--only", metavar="POLICY", help="the one challenger to measure")
    parser.add_argument("--against", metavar="POLICY", help="the one opponent, or @MODULE:CLASS")
    parser.add_argument("--house-rules", action="store_true", help="the expert at other tables")
    parser.add_argument("--levels", action="store_true", help="each level against the one below")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    print("| game | challenger | against | deals | wins | par | payoff | CPU ms a play |")
    print("|---" * 8 + "|")
    for name, game, challenger, field in rungs(options):
        deals = options.deals * (1 if challenger in (options.search, "level:8") else QUICK_FACTOR)
        row = rung(game, challenger, field, deals, options.seed, options.threads)
        print("|", " | ".join([name, *row]), "|", flush=True)


if __name__ == "__main__":
    main()
