"""Each mistake raises the right error, with a message that names the cause."""

import pytest

import shangyou as sy

ZSY, DDZ = "zhengshangyou", "doudizhu"


def test_the_errors_are_value_errors():
    assert issubclass(sy.Error, ValueError)
    for error in (sy.RulesError, sy.NotationError, sy.PositionError, sy.IllegalMoveError):
        assert issubclass(error, sy.Error)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("poker", {}, "zhengshangyou"),
        (ZSY, {"player": 3}, "pass_locks"),
        (ZSY, {"players": 1}, "players"),
        (ZSY, {"players": 11}, "players"),
        (ZSY, {"players": -3}, "players"),
        (ZSY, {"players": 2**32 + 3}, "players"),
        (ZSY, {"players": 10**30}, "players"),
        (ZSY, {"players": 4, "stacks": 3}, "stacks"),
        (ZSY, {"players": 2, "stacks": 2}, "stacks"),
        (ZSY, {"stacks": 55}, "stacks"),
        (ZSY, {"allow": ["plane"]}, "plane_singles"),
        (ZSY, {"ban": ["single"]}, "single"),
        (ZSY, {"allow": ["trio"], "ban": ["trio"]}, "trio"),
        (ZSY, {"chain_top": "K"}, "chain_top"),
        (ZSY, {"min_straight": 1}, "min_straight"),
        (ZSY, {"min_straight": 14}, "min_straight"),
        (ZSY, {"min_pair_chain": 1}, "min_pair_chain"),
        (ZSY, {"after_out": "never"}, "must_beat"),
        (ZSY, {"announce_below": 4}, "announce_below"),
        (ZSY, {"jokers": "wild"}, "jokers"),
        (DDZ, {"players": 4}, "players"),
        (DDZ, {"play_on": True}, "play_on"),
        (DDZ, {"stacks": 3}, "stacks"),
        (DDZ, {"announce_below": 3}, "announce_below"),
        ("puke", {"decks": 1}, "decks"),
        ("puke", {"decks": 2, "players": 9}, "deck"),
        ("puke", {"jokers": "high"}, "ranked"),
        ("puke", {"allow": ["bomb"]}, "allow"),
    ],
)
def test_bad_options(name, options, cause):
    with pytest.raises(sy.RulesError, match=cause):
        sy.game(name, **options)


@pytest.mark.parametrize(
    ("name", "hands", "details", "cause"),
    [
        (ZSY, ["77777", "4", "5"], {}, "7"),
        (ZSY, ["777", "77", "5"], {}, "7"),
        (ZSY, ["7" * 16, "4", "5"], {}, "7"),
        (ZSY, ["7" * 257, "4", "5"], {}, "7"),
        (ZSY, ["R", "R", "5"], {}, "R"),
        (ZSY, ["777", "4", "5"], {"to_beat": "77"}, "7"),
        (ZSY, ["777", "4", "5"], {"played": "77"}, "7"),
        (ZSY, ["3", "4"], {}, "hands"),
        (ZSY, ["3"] * 40, {}, "hands"),
        (ZSY, ["", "", ""], {}, "card|empty"),
        (ZSY, ["", "4", "5"], {}, "seat 0|turn"),
        (ZSY, ["3", "4", "5"], {"turn": 3}, "turn"),
        (ZSY, ["3", "4", "5"], {"turn": -1}, "turn"),
        (ZSY, ["3", "4", "5"], {"to_beat": "68"}, "68"),
        (ZSY, ["3", "4", "5"], {"to_beat": "6", "by": 0}, "by|own"),
        (ZSY, ["3", "4", "5"], {"to_beat": "6", "by": 7}, "by"),
        (ZSY, ["3", "4", "5"], {"by": 1}, "by"),
        (ZSY, ["3", "4", "5"], {"to_beat": "6", "passed": [1]}, "pass"),
        (ZSY, ["3", "4", "5"], {"to_beat": "6", "passed": [0]}, "seat to move"),
        (ZSY, ["3", "4", "5"], {"to_beat": "6", "passed": [2]}, "maker"),
        (ZSY, ["3", "4", "5"], {"finish_order": [1]}, "finish_order"),
        (ZSY, ["3", "4", ""], {"finish_order": [2, 2]}, "finish_order"),
        (DDZ, ["3", "4", "5"], {"bombs": -1}, "bombs"),
        (DDZ, ["3", "4", "5"], {"bombs": 64}, "bombs"),
        ("puke", ["34", "45", "3"], {}, "3"),
        ("puke", ["3" + "7" * 9, "3", "3"], {}, "7"),
    ],
)
def test_impossible_positions(name, hands, details, cause):
    with pytest.raises(sy.PositionError, match=cause):
        sy.game(name, players=3).position(hands, **details)


@pytest.mark.parametrize(("name", "hand"), [(DDZ, "77777"), (DDZ, "BB"), ("puke", "45")])
def test_impossible_hands_have_no_leads(name, hand):
    with pytest.raises(sy.PositionError):
        sy.game(name).leads(hand)


@pytest.mark.parametrize(
    ("name", "table", "move", "cause"),
    [
        (ZSY, None, "pass", "lead"),
        (ZSY, None, "K", "K"),
        (ZSY, None, "35", "pattern"),
        (ZSY, None, "555", "trio"),
        (ZSY, "9", "5", "beat"),
        (ZSY, "4", "55", "beat"),
        ("puke", None, "3", "3"),
        ("puke", None, "56", "set"),
        ("puke", "44", "555", "beat|number"),
    ],
)
def test_illegal_moves(name, table, move, cause):
    state = sy.game(name, players=2).position(["35556", "3K"], to_beat=table)
    assert state.is_legal(move) is False
    with pytest.raises(sy.IllegalMoveError, match=cause):
        state.after(move)


@pytest.mark.parametrize(
    ("cards", "rule"),
    [
        ("7777BR", "four_singles, the two jokers cannot both be kickers"),
        ("444555BR", "plane_singles, the two jokers cannot both be kickers"),
        ("777BR", "trio_pair, the two jokers are no pair"),
        ("34445555", "the kicker 5 has a rank that is in the body"),
        ("4445559999", "two kicker pairs cannot have the same rank"),
        ("55559999", "two kicker pairs cannot have the same rank"),
        ("4445556667779999", "at most three kickers can be equal"),
        ("4445556667778889", "the kickers 888 would lengthen the chain"),
        ("44455566677788899TTJJQQKK", "at most 4 trios"),
        ("77745", "a trio takes one kicker or one kicker pair"),
        ("77774", "four of a rank take two kickers or two kicker pairs"),
        ("4445559", "2 trios in a row take 2 kickers or 2 kicker pairs"),
    ],
)
def test_the_broken_kicker_rule_is_named(cards, rule):
    game = sy.game(DDZ, players=2)
    for table in (None, "3"):
        with pytest.raises(sy.IllegalMoveError, match=f"is no pattern: .*{rule}"):
            game.position([cards, "2"], to_beat=table).after(cards)
    with pytest.raises(sy.PositionError, match=f"to_beat .*{rule}"):
        game.position(["A", "2"], to_beat=cards)


def test_a_chain_of_trios_is_no_plane():
    state = sy.game(DDZ, players=2).position(["777888999TTT", "2"], to_beat="333444555JQK")
    with pytest.raises(sy.IllegalMoveError, match="kickers TTT would lengthen the chain"):
        state.after("777888999TTT")


GAME = sy.game(DDZ, players=2)
STATE = GAME.position(["34", "56"])


def test_no_move_follows_the_end():
    with pytest.raises(sy.IllegalMoveError, match="over"):
        STATE.after("3", "5", "pass", "6", "4")


def test_unreadable_text_is_not_merely_illegal():
    with pytest.raises(sy.NotationError):
        STATE.is_legal("3Z")


@pytest.mark.parametrize("function", [sy.solve, sy.move_values])
@pytest.mark.parametrize(
    ("argument", "value"),
    [
        ("seat", 2),
        ("seat", -1),
        ("objective", "points"),
        ("objective", "place"),
        ("time_limit", -1),
        ("time_limit", float("nan")),
        ("node_limit", -1),
        ("memory_mb", -1),
        ("threads", 0),
    ],
)
def test_bad_solver_arguments(function, argument, value):
    with pytest.raises(sy.Error, match=f"{argument}|{value}"):
        function(STATE, **{argument: value})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"deals": -1}, "deals"),
        ({"deals": 10**30}, "deals"),
        ({"policies": "clever"}, "greedy"),
        ({"policies": ["random"] * 3}, "polic"),
        ({"seed": -1}, "seed"),
        ({"seed": 2**64}, "seed"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_simulation_arguments(arguments, cause):
    with pytest.raises(sy.Error, match=cause):
        sy.simulate(GAME, **{"deals": 10, **arguments})


@pytest.mark.parametrize("number", [-1, 2**64])
def test_seeds_and_indices_out_of_range(number):
    with pytest.raises(sy.Error, match="seed"):
        GAME.deal(number)
    with pytest.raises(sy.Error, match="index"):
        GAME.deal(0, number)


def test_a_replay_outside_the_run():
    with pytest.raises(sy.Error):
        sy.simulate(GAME, 10).replay(10)


@pytest.mark.parametrize(
    "call",
    [
        lambda: sy.game(3),
        lambda: GAME.deal("1"),
        lambda: GAME.deal(1.5),
        lambda: GAME.leads(345),
        lambda: GAME.position("34"),
        lambda: GAME.position([3, 4]),
        lambda: GAME.position(["3", None]),
        lambda: STATE.after(3),
        lambda: STATE.after(None),
        lambda: sy.solve(GAME),
        lambda: sy.solve(None),
        lambda: sy.simulate(STATE.hands, 10),
        lambda: sy.simulate(GAME, 1.5),
    ],
)
def test_wrong_types(call):
    with pytest.raises(TypeError):
        call()


def test_a_call_that_does_not_fit_shows_the_arguments():
    with pytest.raises(TypeError, match=r"(?s)to_beat.*tobeat"):
        GAME.position(["3", "4"], tobeat="5")
    with pytest.raises(TypeError, match=r"^seed must be an integer, not str$"):
        GAME.deal("1")
