"""Seeded Sheng Ji options and positions, and the bridge from reference states to the engine."""

import shangyou as sy
from reference import shengji as ref

GAMES = ("shengji", "tractor")
TABLES = [(4, 2), (4, 3), (6, 3), (4, 1), (6, 2)]  # players and decks
CHOICES = {
    "kitty_multiplier": ["flat", "cards", "unit", "power"],
    "throws": [True, True, True, False],
    "failed_throw_penalty": [0, 5, 20],
    "tractor_follow": ["pairs_only", "partial", "full"],
    "throw_compare": ["largest_unit", "highest_card"],
    "protect_triples": [False, True, "loose"],
}


def random_game(rng, players, decks):
    """The engine's game and the reference's rules. Options are often left at their defaults."""
    name = rng.choice(GAMES)
    options = {key: rng.choice(values) for key, values in CHOICES.items() if rng.random() < 0.65}
    if not options.get("throws", True):
        options.pop("failed_throw_penalty", None)
    options |= {"players": players, "decks": decks}
    return sy.game(name, **options), ref.rules(name, **options)


def crowded_deal(rng, rules, size):
    """Hands from trumps and as few other suits as will do, often with copies kept together.

    That makes tractors, throws, ruffs and over-ruffs common.
    """
    order = ref.Order(rng.choice(ref.RANKS), rng.choice([*ref.SUITS, None]))
    faces = rng.sample(ref.FACES, len(ref.FACES))
    suits = [suit for suit in rng.sample(ref.SUITS, 4) if suit != order.trump]
    middle = {suit: rng.randint(0, 11) for suit in suits} | {ref.TRUMP: rng.randint(6, 15)}

    def distance(face):
        suit = order.suit(face)
        return abs(order.step(face) - middle[suit]) + (
            20 * suits.index(suit) if suit in suits else 0
        )

    needed = size * rules.players
    faces = sorted(faces, key=distance)[: needed // rules.decks + rng.randint(1, 6)]
    # Cards lie in their suit's order, and are then shaken: a little keeps runs, a lot mixes all.
    faces.sort(key=lambda face: (order.suit(face), order.step(face)))
    shake, jump = rng.choice([0.3, 1, 3, 100]), rng.choice([0, 0.3, 1])
    places = [rng.uniform(0, len(faces)) if rng.random() < jump else at for at in range(len(faces))]
    pool = rng.sample([*zip(places, faces, strict=True)] * rules.decks, needed)
    pool = [face for _, face in sorted(pool, key=lambda card: card[0] + rng.gauss(0, shake))]
    hands = [ref.cards(pool[seat * size : (seat + 1) * size]) for seat in range(rules.players)]
    rng.shuffle(hands)
    return ref.State(
        rules,
        order,
        tuple(hands),
        turn=rng.randrange(rules.players),
        dealer=rng.randrange(rules.players),
        kitty=ref.cards(
            rng.sample(ref.without(ref.FACES * rules.decks, pool), rng.randint(0, rules.kitty))
        ),
        points=rng.choice([0, 0, 5, 35]),
    )


def long_move(rng, model):
    """A legal move, most often one of the larger, and as a lead often the largest unit."""
    if not model.trick and rng.random() < 0.4:
        return ref.read(model.order, model.hands[model.turn])[0].cards
    return max(rng.choices(model.moves(), k=rng.choice([1, 3])), key=len)


def random_position(rng, rules, size):
    """At a lead, or part of the way through the first trick."""
    model = crowded_deal(rng, rules, size)
    for _ in range(rng.choice([0, rng.randrange(rules.players)])):
        model = model.after(long_move(rng, model))
    return model


def rough_round(start, rng):
    """The record of a round with many long leads, failed throws and revokes."""
    state, moves, revokes = start, [], []
    while not state.is_over:
        hand, order = list(state.hands[state.turn]), state.order
        suit = order.suit(rng.choice(list(state.trick[0]) if state.trick else hand))
        held = [card for card in hand if order.suit(card) == suit]
        size = len(state.trick[0]) if state.trick else rng.randint(1, min(len(held), 5))
        move = rng.sample(held if len(held) >= size and rng.random() < 0.8 else hand, size)
        if state.trick and not state.is_legal(move) and rng.random() < 0.15:
            revokes.append(len(moves))
        elif not state.trick and rng.random() < 0.6:
            move = order.units(held)[0]
        elif not state.is_legal(move):
            move = sy.choose(state.view(state.turn), "random", seed=len(moves))
        state = state.after_revoke(move) if len(moves) in revokes else state.after(move)
        moves.append(move)
    return sy.Record(start, moves, revokes=revokes)


def text(cards):
    return " ".join(cards)


def faces(value):
    """An engine's hand or move as the reference's cards."""
    return ref.cards(str(value))


def engine_state(game, model):
    return game.position(
        [text(hand) for hand in model.hands],
        turn=model.turn,
        level=model.order.level,
        trump=model.order.trump,
        dealer=model.dealer,
        kitty=text(model.kitty),
        points=model.points,
        trick=[text(play) for play in model.trick],
    )


def reference_deal(rules, state):
    """The reference state for an engine state in which nothing has been played."""
    order, hands = ref.Order(state.level, state.trump), tuple(map(faces, state.hands))
    return ref.State(rules, order, hands, state.turn, state.dealer, faces(state.kitty))
