"""Experiments over many deals: patterns, duplicate tournaments and the first player's edge."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._errors import Error, bad_argument, in_range
from shangyou._games import Deals, Game, View, require
from shangyou._runs.executors import Workers, over_ranges
from shangyou._runs.policies import Policy, all_loaded, only_plays, unwrapped, weights_of
from shangyou._runs.results import Simulation
from shangyou._runs.simulate import MOST_TRIALS, simulate
from shangyou._runs.sources import Source, game_of, opening_of, source_fields
from shangyou._runs.study import Study
from shangyou._runs.summary import Estimate, mean, share
from shangyou._system.machine import require_memory, threads_for

_MOST_AT_ONCE = 1 << 20
_TALLY_BYTES = 32  # for each side of a deal: the wins and payoffs of two policies, and a copy


def checked_deals(source: Source, deals: int, seed: int) -> tuple[int, int]:
    _core.held_patterns(game_of(source), seed, 0, 0, 1)  # refuses a bad seed
    return in_range("deals", deals, 1, MOST_TRIALS), int(seed)


def _settings(source: Source, opening: str = "fixed") -> dict[str, Any]:
    opened = opening_of(source, opening)
    return source_fields(source) | ({"opening": opened} if opened else {})


def _lineup_settings(policies: Mapping[str, Policy], policies_open: bool) -> dict[str, Any]:
    """What the names of loaded policies leave out."""
    found = {
        "weights": weights_of(policies.values()),
        "expert_opened_for": [
            name for name, policy in policies.items() if policies_open and only_plays(policy)
        ],
    }
    return {key: value for key, value in found.items() if value}


def _share(hits: int, trials: int) -> Estimate:
    return share({1: hits, 0: trials - hits}, bool)


def _mean(totals: NDArray[Any], parts: int = 1) -> Estimate:
    """Of one total for each deal, since only deals are independent. A total has `parts` terms."""
    values, times = np.unique(totals, return_counts=True)
    whole = mean(dict(zip(values.tolist(), times.tolist(), strict=True)))
    return Estimate(*(number / parts for number in whole))


def _share_of_turns(wins: NDArray[Any], turns: int) -> Estimate:
    """From the wins in each deal, which is played `turns` times."""
    if wins.max() == 0 or wins.min() == turns:  # the normal interval would claim certainty
        return _share(int(np.count_nonzero(wins)), len(wins))
    return Estimate(*np.clip(_mean(wins, turns), 0, 1).tolist())


def _wins(run: Simulation) -> NDArray[np.int8]:
    """1 for each deal and seat whose side won."""
    if isinstance(run.game, _core.ShengjiGame):
        return (run.payoffs > 0).astype(np.int8)
    sides = np.array(run.game.sides)
    won: NDArray[np.bool_] = sides[run.winner, None] == sides
    return won.astype(np.int8)


def _holders(source: Game | Deals, seed: int, threads: int, deals: range) -> NDArray[np.int64]:
    """For each pattern, the deals in which some seat holds it, and then each seat."""
    held = _core.held_patterns(source, seed, deals.start, len(deals), threads).T.copy()
    masks = [np.bitwise_or.reduce(held), *held]
    bits = _core.pattern_bits(game_of(source)).values()
    return np.array([[np.count_nonzero(mask & 1 << bit) for mask in masks] for bit in bits])


def pattern_frequencies(
    game: Game | Deals,
    deals: int = 1_000_000,
    seed: int = 0,
    threads: int | None = None,
    *,
    executor: Workers | None = None,
) -> Study:
    """The share of deals in which some seat, and each seat, could lead each pattern."""
    require(game, Game | Deals, "a game from sy.game(), or its deals")
    source, game = game, game_of(game)
    deals, seed = checked_deals(source, deals, seed)
    count = partial(_holders, source, seed, threads_for(threads, executor))
    totals = np.asarray(sum(over_ranges(count, range(deals), executor, _MOST_AT_ONCE)))
    columns = ["any_seat", *(f"seat_{seat}" for seat in range(game.players))]
    rows = {
        pattern: {name: _share(hits, deals) for name, hits in zip(columns, row, strict=True)}
        for pattern, row in zip(_core.pattern_bits(game), totals.tolist(), strict=True)
    }
    settings = {**_settings(source), "deals": deals, "seed": seed}
    return Study(f"Patterns in {deals:,} deals of {game.name}", settings, rows, tuple(columns[:2]))


def _named(policies: Any) -> dict[str, Policy]:
    if isinstance(policies, Mapping):
        for name in policies:
            require(name, str, "text for a policy's name")
        return dict(policies)
    listed = list(policies) if isinstance(policies, Iterable) else [policies]
    names = [_name(policy) for policy in listed]
    repeats = Counter(names)
    return {
        name if repeats[name] == 1 else f"{name} #{place}": policy
        for place, (name, policy) in enumerate(zip(names, listed, strict=True), 1)
    }


def _name(policy: Policy) -> str:
    if isinstance(policy, str):
        return str(policy)
    return getattr(unwrapped(policy), "__name__", type(policy).__name__)


def _duplicate(
    play: Callable[..., Simulation], pair: Sequence[Policy], sides: Sequence[int], deals: int
) -> NDArray[np.int32]:
    """Each of two policies takes each side in turn, with the other in all the remaining seats.

    The result is indexed by the win or the payoff, the policy, the deal and the side.
    """
    taken = sorted(set(sides))
    lineups = {
        tuple(who if side == own else 1 - who for side in sides) for who in (0, 1) for own in taken
    }
    results = np.zeros((2, 2, deals, len(taken)), np.int32)
    for lineup in sorted(lineups):
        played = play([pair[who] for who in lineup])
        won = _wins(played)
        for turn, side in enumerate(taken):
            who, seats = lineup[side], [seat for seat, own in enumerate(sides) if own == side]
            if lineup.count(who) == len(seats):
                results[:, who, :, turn] = won[:, side], played.payoffs[:, seats].sum(axis=1)
    return results


def _compared(results: NDArray[np.int32]) -> dict[str, Estimate]:
    turns, (wins, payoffs) = results.shape[-1], results.sum(axis=-1)
    shares = (_share_of_turns(total, turns) for total in wins)
    return {
        **dict(zip(("first_wins", "second_wins"), shares, strict=True)),
        "win_difference": _mean(wins[0] - wins[1], turns),
        "payoff_difference": _mean(payoffs[0] - payoffs[1], turns),
    }


def tournament(
    game: Source,
    policies: Sequence[Policy] | Mapping[str, Policy],
    deals: int = 10_000,
    seed: int = 0,
    threads: int | None = None,
    *,
    executor: Workers | None = None,
    opening: str = "fixed",
    belief: bool = True,
) -> Study:
    """Every two of the policies on the same deals, each from every side. A mapping names them."""
    deals, seed = checked_deals(game, deals, seed)
    entrants = {} if isinstance(policies, str) else _named(policies)
    if len(entrants) < 2:
        raise bad_argument("a tournament needs a list of at least two policies", "policies")
    entrants = dict(zip(entrants, all_loaded(entrants.values()), strict=True))
    for policy in entrants.values():  # a bad one is refused before any match is played
        simulate(game, 0, policy, opening=opening)
    sides, pairs = game_of(game).sides, [*combinations(entrants, 2)]
    megabytes = _TALLY_BYTES * deals * len(set(sides)) * len(pairs) / 2**20
    require_memory(megabytes, f"the tallies of {deals:,} deals", "play fewer")
    how: dict[str, Any] = {"executor": executor, "opening": opening, "belief": belief}
    play = partial(simulate, game, deals, seed=seed, threads=threads, **how)
    results = np.stack(
        [_duplicate(play, [entrants[name] for name in pair], sides, deals) for pair in pairs]
    )
    rows = {" v ".join(pair): _compared(each) for pair, each in zip(pairs, results, strict=True)}
    settings = {
        **_settings(game, opening),
        **({"belief": bool(belief)} if isinstance(game, View) else {}),
        "policies": list(entrants),
        **_lineup_settings(entrants, opening_of(game, opening) == "policy"),
        "deals": deals,
        "seed": seed,
    }
    title = f"{deals:,} duplicate deals of {game_of(game).name}"
    return Study(title, settings, rows, ("first_wins", "second_wins"), _by_deal=results)


def _rules_label(source: Game | Deals, base: Game) -> str:
    """The options that differ from `base`, after the name if that does too, and any constraints."""
    game = game_of(source)
    related = game.name == base.name
    usual = (base if related else _core.game(game.name, {})).options
    changed = [f"{name}={value!r}" for name, value in game.options.items() if value != usual[name]]
    if isinstance(source, Deals):
        changed += [f"{name}={given!r}" for name, given in source._arguments().items()]
    return ", ".join(changed if related and changed else [game.name, *changed])


def first_player_edge(
    games: Iterable[Game | Deals] | Mapping[str, Game | Deals],
    deals: int = 100_000,
    policy: Policy = "greedy",
    seed: int = 0,
    threads: int | None = None,
    *,
    executor: Workers | None = None,
    opening: str = "fixed",
) -> Study:
    """How often the first leader's side wins each game, with `policy` in every seat.

    `edge` is that share less an even one, and `change` is the edge less that of the first game, on
    the same deals. A mapping names the games.
    """
    require(games, Iterable, "a list of games")
    listed = list(games.values() if isinstance(games, Mapping) else games)
    if not listed:
        raise bad_argument("give at least one game", "games")
    (policy,) = all_loaded([policy])
    for game in listed:
        require(game, Game | Deals, "a game from sy.game(), or its deals")
        deals, seed = checked_deals(game, deals, seed)
        simulate(game, 0, policy, opening=opening)  # refuses before any game is played
    labels = [_rules_label(game, game_of(listed[0])) for game in listed]
    labels = list(map(str, games)) if isinstance(games, Mapping) else labels
    if len(set(labels)) < len(labels):
        label = Counter(labels).most_common(1)[0][0]
        raise Error(f"{label!r} is given twice", code="given_twice", key=label)
    rows, base = {}, None
    for label, game in zip(labels, listed, strict=True):
        played = simulate(game, deals, policy, seed, threads, executor=executor, opening=opening)
        won, even = _wins(played)[np.arange(deals), played.leader], 1 / len(set(played.game.sides))
        base = base or (won, even)
        wins = _share(int(won.sum()), deals)
        rows[label] = {
            "win_share": wins,
            "edge": Estimate(*(number - even for number in wins)),
            "change": Estimate(*(number - (even - base[1]) for number in _mean(won - base[0]))),
        }
    fields = [_settings(game, opening) for game in listed]
    settings = {
        "games": [each["game"] for each in fields],
        "policy": _name(policy),
        **_lineup_settings({_name(policy): policy}, opening == "policy"),
        "deals": deals,
        "seed": seed,
    }
    if any("constraints" in each for each in fields):
        settings["constraints"] = [each.get("constraints", {}) for each in fields]
    if any("opening" in each for each in fields):
        settings["opening"] = opening
    return Study(f"The first player in {deals:,} deals", settings, rows, ("edge",))
