"""Seeded random options and positions, and the bridge from reference states to the engine."""

import shangyou as sy
import shengji_generators
from reference import climbing as ref

CLIMBING = ("zhengshangyou", "doudizhu", "puke", "paodekuai")


def random_options(rng, name, players=None):
    """Valid options of a climbing game. Each is often left out, so that defaults are tested."""
    if name == "paodekuai":
        flags = dict.fromkeys(["must_answer", "short_answers", "last_card"], (True, False))
        choices = {"cards": [15, 16], "bomb_bonus": [0, 5, 10], **flags}
        options = {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.5}
        return {"players": players or rng.choice([2, 3, 3]), **options}
    choices = {"pass_locks": [False, True], "after_out": ["next_leads", "must_beat"]}
    if name == "doudizhu":
        players = players or rng.choice([2, 3])
        choices |= {"stake": ["double", "add"], "spring": [False, True, True]}
    else:
        players = players or rng.choice([2, 2, 3, 3, 3, 4, 4, rng.randint(5, 10)])
        choices["play_on"] = [True, False]
    if name == "puke":
        choices["decks"] = [2, 3] if players <= 8 else [3]
        choices["jokers"] = ["ranked", "wild", "trump"]
        choices["spare_threes"] = [True, False]
    else:
        choices["chain_top"] = ["A", "2"]
        choices["min_straight"] = [2, 3, 4, 5, 6]
        choices["min_pair_chain"] = [2, 3, 4]
        choices["kickers"] = ["strict", "distinct", "free", "free"]
    if name == "zhengshangyou":
        choices["stacks"] = range(max(players, 3), 11)
        choices["announce_below"] = [3, 5]
    options = {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.65}
    if name != "puke" and rng.random() < 0.75:
        changed = rng.sample(ref.PATTERNS[1:], rng.randint(1, 13))
        banned = rng.randint(0, min(len(changed), 6))
        options |= {"ban": changed[:banned], "allow": changed[banned:]}
    if rng.random() < 0.15:
        options["must_answer"] = True
    if name != "doudizhu" and players in (4, 6, 8, 10) and rng.random() < 0.5:
        options |= {"teams": True} | ({"after_out": "partner_leads"} if rng.random() < 0.5 else {})
    if name == "zhengshangyou" and rng.random() < 0.3:
        options |= wild_options(rng, options)
    if name != "puke" and rng.random() < 0.3:
        played = sorted(ref.rules(name, **options).patterns - {"single"})
        options["last_only"] = [pattern for pattern in played if rng.random() < 0.3]
    return {"players": players, **options}


def wild_options(rng, options):
    """Two decks, wild cards or both, and few enough for the reference to list the plays."""
    decks = rng.choice([1, 1, 2])
    wilds = ["BR", "2BR", "2", rng.choice(ref.PLAIN)] if decks == 1 else ["", "", "B", "BR"]
    allowed = [each for each in options.get("allow", ()) if each not in ref.SEVERAL_KICKERS]
    return {"decks": decks, "wild": [*rng.choice(wilds)], "allow": allowed}


def random_game(rng, name, players=None):
    """The engine's game and the reference's rules for the same random options."""
    options = random_options(rng, name, players)
    return sy.game(name, **options), ref.rules(name, **options)


def any_game(rng, name):
    """Under random options. For "tractor", either of the Sheng Ji games at any table."""
    if name in CLIMBING:
        return random_game(rng, name)[0]
    if name == "guandan":
        return sy.game(name, level=rng.choice("23456789TJQKA"))
    return shengji_generators.random_game(rng, *rng.choice(shengji_generators.TABLES))[0]


def random_hands(rng, rules, cards):
    """About that many cards in all, often from few ranks, so that rare patterns come up."""
    puke = rules.name == "puke"
    cards = max(cards, rules.players)
    width = rng.randint(min(cards // 4 + 2, 15), 15)
    if rules.name == "paodekuai":  # whose top ranks have few cards
        width = max(width, 6)
    low = rng.randint(0, 15 - width)
    ranks = {*ref.RANKS[low : low + width], *rng.choice(["", "", "BR", "3BR"]), *rules.wild}
    pool = ref.without(rules.deck, "3" * rules.players * puke)
    pool = [card for card in pool if card in ranks]
    rng.shuffle(pool)
    hands = [["3" if puke else pool.pop()] for _ in range(rules.players)]
    for card in pool[: cards - rules.players]:
        rng.choice(hands).append(card)
    return tuple(ref.ordered(hand) for hand in hands)


def random_position(rng, rules, cards):
    """An unfinished reference state: at a lead, or a few moves on, perhaps with seats out."""
    state = ref.State(rules, random_hands(rng, rules, cards), rng.randrange(rules.players))
    for _ in range(rng.choice([0, 0, 1, 2, rng.randint(3, 8)])):
        following = state.after(rng.choice(state.moves()))
        if following.turn is None:
            break
        state = following
    return state


def engine_state(game, state):
    """The engine's position for an unfinished reference state."""
    locked = []
    if state.to_beat:
        waiting = state.holders_after(state.by)
        locked = sorted(state.passed - set(waiting[: waiting.index(state.turn)]))
    return game.position(
        list(state.hands),
        turn=state.turn,
        to_beat=state.to_beat,
        by=state.by,
        passed=locked,
        finish_order=state.finish_order,
        bombs=state.bombs,
        pattern=state.table and state.table.pattern,
        plays=state.plays if state.rules.spring else None,
        bonuses=[*map(state.bonuses.count, range(game.players))] if state.bonuses else None,
    )


def reference_deal(rules, state):
    """The reference state for an engine state in which nothing has been played."""
    return ref.State(rules, tuple(texts(state.hands)), state.turn)


def as_listed(rules, moves):
    """The texts of the engine's moves, in the reference's order."""
    return sorted(texts(moves)) if rules.has_wild_plays else texts(moves)


def texts(values):
    return [str(value) for value in values]
