"""The converters agree with RLCard, DouZero and OpenSpiel themselves."""

import itertools
import random
import re
from collections import Counter

import numpy as np
import pytest

import shangyou as sy
from shangyou import toolkits

GAME, FREE = sy.game("doudizhu"), sy.game("doudizhu", kickers="free")
DECK = "3456789TJQKA2" * 4 + "BR"
FORMS = [
    (toolkits.to_rlcard, toolkits.from_rlcard),
    (toolkits.to_douzero, toolkits.from_douzero),
    (toolkits.to_douzero_text, toolkits.from_douzero),
    (toolkits.to_douzero_vector, toolkits.from_douzero_vector),
]
each_form = pytest.mark.parametrize(("to", "back"), FORMS)


def texts(values):
    return [str(value) for value in values]


def test_games_in_step_with_rlcard():
    rlcard = pytest.importorskip("rlcard")
    for seed in range(40):
        rng, env = random.Random(seed), rlcard.make("doudizhu", config={"seed": seed})
        seen, seat = env.reset()
        state = GAME.position([toolkits.from_rlcard(p.current_hand) for p in env.game.players])
        while not env.is_over():
            moves, raw = state.legal_moves(), seen["raw_obs"]
            assert state.turn == seat
            assert toolkits.to_rlcard(state.hands[seat]) == raw["current_hand"]
            assert sorted(map(toolkits.from_rlcard, raw["actions"])) == sorted(texts(moves))
            assert np.array_equal(seen["obs"][:54], toolkits.to_douzero_vector(state.hands[seat]))
            features = map(toolkits.from_douzero_vector, seen["legal_actions"].values())
            assert sorted(features) == sorted(texts(moves))
            move = rng.choice(moves)
            seen, seat = env.step(toolkits.to_rlcard(move), raw_action=True)
            state = state.after(move)
        assert [payoff > 0 for payoff in state.payoffs] == list(env.get_payoffs())


DOUZERO_SEATS = ("landlord", "landlord_down", "landlord_up")


def douzero_deal(seed, game=GAME):
    """DouZero's environment, its first observation, and the same deal here."""
    douzero = pytest.importorskip("douzero.env.env", reason="pip install --no-deps douzero")
    np.random.seed(seed)
    env = douzero.Env("adp")
    seen, hands = env.reset(), env.infoset.all_handcards
    return env, seen, game.position([toolkits.from_douzero(hands[seat]) for seat in DOUZERO_SEATS])


def test_games_in_step_with_douzero():
    for seed in range(40):
        rng, done = random.Random(seed), False
        env, seen, state = douzero_deal(seed)
        while not done:
            hand, moves = state.hands[state.turn], state.legal_moves()
            assert seen["position"] == DOUZERO_SEATS[state.turn]
            assert toolkits.to_douzero(hand) == env.infoset.player_hand_cards
            assert toolkits.to_douzero_vector(hand).tolist() == seen["x_no_action"][:54].tolist()
            theirs = [toolkits.from_douzero(action) for action in seen["legal_actions"]]
            assert [toolkits.from_douzero_vector(row[-54:]) for row in seen["x_batch"]] == theirs
            assert set(texts(moves)) <= set(theirs)
            for extra in set(theirs) - set(texts(moves)):  # its kickers are less restricted
                assert len(extra) >= 6 and max(Counter(extra).values()) >= 3
            move = rng.choice(moves)
            seen, reward, done, _ = env.step(toolkits.to_douzero(move))
            state = state.after(move)
        assert state.payoffs[0] == 2 * reward


def test_free_kickers_accept_douzeros_moves():
    for seed in range(150):
        rng, done = random.Random(seed), False
        env, seen, state = douzero_deal(seed, FREE)
        while not done:
            theirs = [toolkits.from_douzero(action) for action in seen["legal_actions"]]
            assert set(theirs) <= set(texts(state.legal_moves()))
            move = rng.choice(theirs)
            seen, _, done, _ = env.step(toolkits.to_douzero(move))
            state = state.after(move)


def test_two_adjacent_fours_are_a_plane_where_douzero_reads_a_four_with_pairs():
    state = FREE.position(["333344445", "66667799", "2"]).after("33334444")
    assert state.to_beat.pattern == "plane_singles"
    assert not state.is_legal("66667799")


def test_observations_are_douzeros():
    bombs = 0
    for seed in range(25):
        rng, done = random.Random(seed), False
        env, theirs, state = douzero_deal(seed)
        views = [state.view(seat) for seat in range(3)]
        while not done:
            view = views[views[0].turn]
            ours = toolkits.to_douzero_observation(view)
            assert ours.keys() == theirs.keys()
            assert ours["position"] == theirs["position"]
            assert [*map(toolkits.from_douzero, ours["legal_actions"])] == texts(view.legal_moves())
            rows = [theirs["legal_actions"].index(action) for action in ours["legal_actions"]]
            for name in ("x_batch", "z_batch", "x_no_action", "z"):
                expected = theirs[name][rows] if name.endswith("batch") else theirs[name]
                np.testing.assert_array_equal(ours[name], expected, strict=True)
            bombs += view.bombs
            move = rng.choice(view.legal_moves())
            theirs, _, done, _ = env.step(toolkits.to_douzero(move))
            views = [view.after(move) for view in views]
    assert bombs


def test_an_observation_needs_the_mover_and_the_whole_history():
    state = GAME.deal(1)
    later = state.after(state.legal_moves()[0])
    for view, message in [
        (state.view(1), "seat to move"),
        (later.view(1), "every move since the deal"),
        (sy.game("doudizhu", players=2).deal(1).view(0), "for three"),
    ]:
        with pytest.raises(sy.Error, match=message):
            toolkits.to_douzero_observation(view)
    with pytest.raises(TypeError, match="a view of Dou Dizhu"):
        toolkits.to_douzero_observation(state)


def test_douzeros_letters():
    douzero = pytest.importorskip("douzero.env.game", reason="pip install --no-deps douzero")
    for number, letter in douzero.EnvCard2RealCard.items():
        rank = toolkits.from_douzero([number])
        assert toolkits.from_douzero(letter) == toolkits.from_douzero([letter]) == rank
        assert toolkits.to_douzero_text(rank) == letter.replace("10", "T")


def openspiel_deal(rng):
    state = pytest.importorskip("pyspiel").load_game("dou_dizhu").new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    state.apply_action(state.string_to_action("Bid 3"))
    return state


def openspiel_hand(state, player):
    return state.observation_string(player).splitlines()[0].removeprefix("My hand ")


def test_every_openspiel_action():
    state = openspiel_deal(random.Random(0))
    actions = [0, *range(4, state.num_distinct_actions())]  # 1 to 3 are bids
    converted, refused = [], []
    for name in (state.action_to_string(0, action) for action in actions):
        try:
            move = toolkits.from_openspiel(name)
        except sy.IllegalMoveError:
            refused.append(name)
        else:
            assert toolkits.to_openspiel_move(move) == name
            converted.append(move)
    shared = [m for m in GAME.leads(DECK) if len(m) <= 20 and not m.pattern.startswith("four_")]
    assert sorted(converted) == sorted(["pass", *texts(shared)])
    assert len(refused) == 766
    assert all(re.search(r"-.*(.)\1\1", name) for name in refused)  # three equal kickers


def test_games_in_step_with_openspiel():
    game, springs = sy.game("doudizhu", spring=True), set()
    for seed in range(90):
        rng = random.Random(seed)
        theirs = openspiel_deal(rng)
        players = [(theirs.current_player() + seat) % 3 for seat in range(3)]
        state = game.position([toolkits.from_openspiel(openspiel_hand(theirs, p)) for p in players])
        while not theirs.is_terminal():
            assert theirs.current_player() == players[state.turn]
            hand = openspiel_hand(theirs, players[state.turn])
            assert toolkits.to_openspiel(state.hands[state.turn]) == hand
            names = {theirs.action_to_string(action) for action in theirs.legal_actions()}
            moves = [move for move in state.legal_moves() if not move.pattern.startswith("four_")]
            ours = {toolkits.to_openspiel_move(move): move for move in moves}
            for missing in ours.keys() - names:  # chains that start at a rank held four times
                assert hand.count(missing[0]) == 4 and len(missing) >= 5
            for extra in names - ours.keys():  # longer planes, and bombs on the rocket
                assert "-" in extra or str(state.to_beat) == "BR"
            move = ours[rng.choice(sorted(names & ours.keys()))]
            if state.by is not None and (state.turn > 0, seed % 3) in [(True, 1), (False, 2)]:
                move = ours["Pass"]  # one side never answers, so that springs come up
            theirs.apply_action(theirs.string_to_action(toolkits.to_openspiel_move(move)))
            state = state.after(move)
        assert [theirs.returns()[p] for p in players] == [3 * won for won in state.payoffs]
        springs.add((state.is_spring, state.payoffs[0] > 0))
    assert len(springs) == 4


@each_form
def test_hands_and_moves_come_back(to, back):
    hands = [hand for seed in range(20) for hand in GAME.deal(seed).hands]
    passing = GAME.position(["3", "4", "5"], to_beat="6").legal_moves()
    for cards in [*hands, *passing, *GAME.leads(DECK)[::50], GAME.leads("BR")[-1]]:
        assert back(to(cards)) == back(to(str(cards))) == str(cards)


@each_form
def test_typed_text_is_read_as_elsewhere(to, back):
    assert back(to("大王, 10 j 3")) == "3TJR"
    assert back(to(["3H", "KS"])) == "3K"
    assert back(to(" PASS ")) == back(to("不要")) == "pass"


def test_jokers_beside_jacks_and_empty_hands():
    assert toolkits.from_douzero("XJ") == toolkits.from_openspiel("(BWJ)J") == "JB"
    assert toolkits.from_douzero("d 10 3x") == "3TBR"
    assert toolkits.from_douzero(np.array([30, 3])) == "3R"
    assert toolkits.from_douzero([], empty="") == ""
    assert toolkits.from_douzero_vector(np.zeros(54), empty="") == ""


@each_form
def test_cards_outside_one_deck_are_refused(to, back):
    with pytest.raises(sy.NotationError, match="4 of 3, not 5"):
        to("33333")
    with pytest.raises(sy.NotationError, match="1 of B, not 2"):
        to("BB")
    with pytest.raises(TypeError, match="Sheng Ji"):
        to(sy.game("shengji").deal(1).hands[0])


@pytest.mark.parametrize(
    ("convert", "value", "error", "cause"),
    [
        (toolkits.from_douzero, [15], sy.NotationError, "not 15"),
        (toolkits.from_douzero, [3.5], TypeError, "integer"),
        (toolkits.from_douzero, b"\3", TypeError, "bytes"),
        (toolkits.from_douzero, 3, TypeError, "list of cards"),
        (toolkits.from_douzero, itertools.repeat(3), sy.NotationError, "54 cards"),
        (toolkits.from_douzero_vector, np.zeros((1, 54)), sy.NotationError, "shape"),
        (toolkits.from_douzero_vector, [0, 1] + [0] * 52, sy.NotationError, "ones before"),
        (toolkits.from_douzero_vector, [2] + [0] * 53, sy.NotationError, "only 0 and 1"),
        (toolkits.from_rlcard, "BJ", sy.NotationError, "could mean"),
        (toolkits.from_rlcard, [3], TypeError, "text"),
        (toolkits.from_openspiel, 4, TypeError, "action_to_string"),
        (toolkits.from_openspiel, "Bid 3", sy.NotationError, "auction"),
        (toolkits.from_openspiel, "444555666-333", sy.IllegalMoveError, "lengthen"),
        (toolkits.to_openspiel_move, "34", sy.IllegalMoveError, "not a play"),
        (toolkits.to_openspiel_move, "", sy.IllegalMoveError, "not a play"),
        (toolkits.to_openspiel_move, "333345", sy.IllegalMoveError, "four_singles"),
        (toolkits.to_openspiel_move, "3456789" * 3, sy.IllegalMoveError, "over 20"),
    ],
)
def test_bad_input_names_its_cause(convert, value, error, cause):
    with pytest.raises(error, match=cause):
        convert(value)
