"""A climbing move is its cards and their reading."""

import pickle

import shangyou as sy

FREE = sy.game("doudizhu", players=2, kickers="free")
TRIOS = "777888999TTT"


def only(moves, cards):
    (move,) = [move for move in moves if str(move) == cards]
    return move


def test_two_patterns_of_the_same_cards_are_two_moves():
    state = FREE.position([TRIOS + "3", "4"], to_beat="333444555JQK")
    lead, answer = only(FREE.leads(TRIOS), TRIOS), only(state.legal_moves(), TRIOS)
    assert (lead.pattern, answer.pattern) == ("trio_chain", "plane_singles")
    assert lead != answer
    assert len({lead, answer, state.after(TRIOS).to_beat}) == 2
    # Wherever a move goes in, it still stands for its cards.
    assert state.after(lead) == state.after(answer)
    values = sy.move_values(state)
    assert values[lead] == values[answer] == values[TRIOS]


def test_two_bodies_of_one_pattern_are_two_moves():
    cards = "QQQKKKAAA222"
    games = [sy.game("doudizhu", ban=["trio_chain"], kickers="free", chain_top=top) for top in "A2"]
    low, high = (only(game.leads(cards), cards) for game in games)
    assert low.pattern == high.pattern == "plane_singles"
    assert low != high
    assert pickle.loads(pickle.dumps([low, high])) == [low, high]


def test_one_reading_is_one_move_in_any_game():
    pairs = [only(sy.game(name).leads("44"), "44") for name in ("doudizhu", "zhengshangyou")]
    assert len(set(pairs)) == 1
