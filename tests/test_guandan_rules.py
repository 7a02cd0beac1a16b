"""Guandan's moves and turns, against the literal reference."""

import random
from collections import Counter, defaultdict

import numpy as np
import pytest

import hooks
import shangyou as sy
from reference import guandan as reference
from reference.guandan import DECK, PASS, RANKS
from shangyou import toolkits

GAME = sy.game("guandan")
ANY_LEVEL = sy.game("guandan", level="random")
FACES = DECK[:54]


def as_play(move):
    return tuple(sorted(move)), move.pattern, move.rank


def crowded_hands(rng, size):
    """A level and four hands from a few ranks and suits, so that chains and bombs are common."""
    level, start = rng.choice(RANKS), rng.randrange(10)
    ranks = ("A" + RANKS * 2)[start : start + rng.choice([3, 5, 6, 7])]
    suits = rng.sample("SHDC", rng.choice([1, 2, 4]))
    liked = {
        level + "H",
        *(rank + suit for rank in ranks for suit in suits),
        *"BR"[: rng.randrange(4)],
    }
    cards = sorted(rng.sample(DECK, len(DECK)), key=lambda card: card not in liked)
    return level, [cards[seat * size : (seat + 1) * size] for seat in range(4)]


@pytest.mark.parametrize("seed", range(3))
def test_whole_endings_follow_the_reference(seed):
    rng, patterns = random.Random(seed), set()
    for _ in range(15):
        (level, hands), turn = crowded_hands(rng, 10), rng.randrange(4)
        state, deal = GAME.position(hands, turn, level=level), reference.Deal(hands, level, turn)
        while not deal.is_over:
            legal = state.legal_moves()
            expected = reference.moves(deal.hands[deal.turn], level, deal.top)
            assert (state.turn, state.by, state.count_moves()) == (
                deal.turn,
                deal.by,
                len(expected),
            )
            assert Counter(map(as_play, legal)) == Counter(expected), state
            check_texts(state, legal)
            patterns |= {move.pattern for move in legal}
            move = rng.choice(legal)
            state = state.after(move)
            deal.play(as_play(move))
        assert state.finish_order == tuple(deal.order)
        assert state.payoffs[deal.order[0]] == deal.stake == -state.payoffs[deal.order[0] ^ 1]
    assert len(patterns) >= 10


def check_texts(state, legal):
    alike = defaultdict(list)
    for move in legal:
        alike[(*move,)].append(move)
    for cards, moves in alike.items():
        plain = reference.unsaid(map(as_play, moves), state.level) if cards else PASS
        for move in moves:
            assert ("(" not in str(move)) == (as_play(move) == plain)
            assert state._read(str(move)) == move


def test_whole_hands_count_their_leads_and_list_them_as_arrays():
    for seed, level in enumerate(RANKS):
        state = sy.game("guandan", level=level).deal(seed)
        leads = GAME.leads(state.hands[0], level=level)
        assert leads == state.legal_moves() and len(set(leads)) == state.count_moves()
        rows = np.array([[Counter(move)[face] for face in FACES] for move in leads])
        counted = np.array([[Counter(state.hands[0])[face] for face in FACES]])
        from_position = sy.legal_moves_many([state])
        for hands in [state.hands[0]], counted:
            arrays = sy.leads_many(GAME, hands, level=level)
            assert np.array_equal(arrays.cards, rows) and np.array_equal(from_position.cards, rows)
            assert np.array_equal(arrays.readings, from_position.readings)
        assert arrays.readings[:, 1].tolist() == [*map(len, leads)]


def test_random_moves_are_even_among_the_legal_ones():
    state = GAME.position(["3S 4S 5S 6S 6D 7H 7H 8S", "9C", "9D", "9S"], level="7")
    legal, draws = state.legal_moves(), 200 * state.count_moves()
    seen = Counter(sy.choose(state.view(0), "random", seed=seed) for seed in range(draws))
    assert seen.keys() == set(legal)
    assert sum((times - 200) ** 2 / 200 for times in seen.values()) < 1.6 * len(legal)


def test_deals_and_the_order_of_moves_never_change():
    assert (
        str(GAME.deal(1).hands[0])
        == "3C 3C 4D 5S 5D 6S 7S 7H 7H 7D 8S 8H 8H 9S 9C TH JD QS QH AH AH AD AD AC AC 2S 2H"
    )
    assert [ANY_LEVEL.deal(seed).level for seed in range(6)] == ["Q", "7", "J", "7", "8", "J"]
    assert ANY_LEVEL.deal(1).hands == GAME.deal(1).hands
    assert sy.simulate(ANY_LEVEL, 5, seed=1).length.tolist() == [170, 152, 116, 154, 150]
    assert (
        ", ".join(map(str, GAME.leads("2S 3S 3D 4S 5S 5H B", level="5")))
        == "2S, 3S, 3D, 4S, 5S, 5H, B, 2S 5H, 3S 3D, 3S 5H, 3D 5H, 4S 5H, 5S 5H, "
        "3S 3D 5H, "
        "2S 3S 4S 5S 5H(straight:5), 2S 3D 4S 5S 5H(straight:5), "
        "2S 3S 4S 5S 5H(straight:6), 2S 3D 4S 5S 5H, 2S 3S 4S 5S 5H(straight_flush:5), "
        "2S 3S 4S 5S 5H"
    )
    encoding = sy.Encoding(GAME)
    assert (encoding.action_count, encoding.observation_size) == (248, 305)
    assert encoding.features[[55, 69, 70, 136, 247]].tolist() == [
        [1, 1, 0],
        [1, 1, 14],
        [2, 2, 0],
        [8, 6, 3],
        [13, 10, 12],
    ]


@pytest.mark.parametrize(
    ("hand", "to_beat", "move", "code"),
    [
        ("5S 5D", None, "pass", "must_lead"),
        ("5S 5D", None, "5S 5C", "not_held"),
        ("5S 5D", None, "5S 5S 5S", "too_many_copies"),
        ("B R", None, "B R", "no_pattern"),
        ("7H B", None, "7H B", "no_pattern"),
        ("KS AS 2D 3D 4D", None, "KS AS 2D 3D 4D", "no_pattern"),
        ("2S 3S 4S 5S 6S", None, "2S 3S 4S 5S 6S(straight)", "not_that_pattern"),
        ("2H 3H 4H 5H 7H", None, "2H 3H 4H 5H 7H(straight)", "not_that_pattern"),
        ("AS", "7C", "AS", "not_higher"),
        ("7H", "7C", "7H", "not_higher"),
        ("5S 5D", "3C", "5S 5D", "wrong_pattern"),
        ("AS AS AD AD AC", "2C 3C 4C 5C 6C", "AS AS AD AD AC", "needs_stronger_bomb"),
        ("AS AS AD AD", "B B R R", "AS AS AD AD", "rocket_is_highest"),
    ],
)
def test_a_refusal_names_the_rule(hand, to_beat, move, code):
    state = GAME.position([hand, "9S", "9D", "9C"], level="7", to_beat=to_beat)
    with pytest.raises(sy.IllegalMoveError) as refusal:
        state.after(move)
    assert refusal.value.code == code and not state.is_legal(move)


def test_bad_games_and_positions_are_refused():
    for options in {"players": 6}, {"level": "B"}, {"play_on": True}, {"must_answer": True}:
        with pytest.raises(sy.RulesError):
            sy.game("guandan", **options)
    with pytest.raises(sy.PositionError, match="give the level"):
        ANY_LEVEL.position(["3S", "4S", "5S", "6S"])
    with pytest.raises(sy.PositionError, match="too many copies of 3S: 3"):
        GAME.position(["3S", "3S", "3S", "6S"])
    with pytest.raises(sy.NotationError):
        GAME.position(["3", "4", "5", "6"])


@pytest.mark.parametrize("objective", ["win", "payoff"])
def test_the_solver_agrees_with_the_plain_search_for_every_seat(objective):
    rng, values = random.Random(objective), set()
    for _ in range(60):
        level, hands = crowded_hands(rng, 3)
        state, seat = GAME.position(hands, rng.randrange(4), level=level), rng.randrange(4)
        solution = sy.solve(state, seat=seat, objective=objective)
        assert solution.value == hooks.plain_value(state, seat, objective)
        end = state.after(*solution.line)
        won = end.finish_order[0] % 2 == seat % 2
        assert solution.value == (won if objective == "win" else end.payoffs[seat])
        values.add(solution.value)
    assert values == ({0, 1} if objective == "win" else {-3, -2, -1, 1, 2, 3})


def test_which_suit_is_played_can_decide_the_deal():
    hands = ["3S 4S 5S 6S 7S 7D", "KS KS KD KD 8C 4C", "3C 3D", "4D"]
    values = sy.move_values(GAME.position(hands, to_beat="6C", by=3))
    assert (values["7D"], values["7S"]) == (1, 0)


def test_the_expert_plays_an_open_ending_of_two_seats_exactly():
    rng, gains = random.Random(1), 0
    for _ in range(150):
        level, hands = crowded_hands(rng, 6)
        state = GAME.position([*hands[:2], "", ""], level=level, finish_order=rng.sample([2, 3], 2))
        values = sy.move_values(state, objective="payoff")
        gains += len(set(values.values())) > 1
        assert values[sy.choose(state.view(0))] == max(values.values())
    assert gains > 30


def test_every_move_is_reached_by_its_actions_and_no_action_is_a_dead_end():
    rng, encoding = random.Random(2), sy.Encoding(GAME)

    def reached(view, chosen):
        for action in np.flatnonzero(encoding.mask(view, chosen)):
            move = encoding.move(view, [*chosen, action])
            later = {move} if move else set(reached(view, [*chosen, action]))
            assert later
            yield from later

    for _ in range(12):
        level, hands = crowded_hands(rng, 7)
        state = GAME.position(hands, level=level)
        for view in state.view(0), state.after(rng.choice(state.legal_moves()[:9])).view(1):
            assert set(reached(view, [])) == set(view.legal_moves())
            for move in view.legal_moves():
                assert encoding.move(view, encoding.actions(view, move)) == move


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("7H", ["Single", "7", ["H7"]]),
        ("B B", ["Pair", "B", ["SB", "SB"]]),
        ("3S 3D 7H B B", ["ThreeWithTwo", "3", ["S3", "D3", "H7", "SB", "SB"]]),
        ("2D 3D 4S 5S AS", ["Straight", "A", ["D2", "D3", "S4", "S5", "SA"]]),
        ("2S 3S 4S 5S 7H", ["StraightFlush", "2", ["S2", "S3", "S4", "S5", "H7"]]),
        ("2S 3S 4S 5S 7H(straight:5)", ["Straight", "A", ["S2", "S3", "S4", "S5", "H7"]]),
        ("QS QD KS KD AS AD", ["ThreePair", "Q", ["SQ", "DQ", "SK", "DK", "SA", "DA"]]),
        ("2S 2D 7H AS AH AC", ["TwoTrips", "A", ["S2", "D2", "H7", "SA", "HA", "CA"]]),
        ("B B R R", ["FourKings", "B", ["SB", "SB", "HR", "HR"]]),
    ],
)
def test_plays_in_the_form_of_openguandan(text, action):
    state = GAME.position([text.partition("(")[0], "9S", "9D", "9C"], level="7")
    move = state._read(text)
    assert toolkits.to_openguandan_move(move) == action
    assert state._read(toolkits.from_openguandan(action)) == move
    assert GAME.hand(toolkits.from_openguandan(action[2])) == state.hands[0]


def test_passes_tributes_and_faults_in_the_form_of_openguandan():
    card, passing = GAME.position(["AS", "9S", "9D", "9C"], to_beat="3C").legal_moves()
    assert toolkits.to_openguandan_move(passing) == ["PASS"] * 3
    assert toolkits.from_openguandan(["PASS"] * 3) == "pass"
    assert toolkits.to_openguandan_move(card, "returning") == ["back", "back", ["SA"]]
    assert toolkits.from_openguandan(["tribute", "tribute", ["SA"]]) == "AS"
    for bad in (
        ["AS"],
        ["Straight", "J", ["SJ"]],
        ["Plane", "3", ["S3"]],
        [["S3"]],
        ["Pair", "", []],
    ):
        with pytest.raises(sy.NotationError):
            toolkits.from_openguandan(bad)
