"""No bot throws away a win that is certain from its own view, or a bomb that it could cash."""

import pytest

import shangyou as sy

DOU_DIZHU = sy.game("doudizhu")
BOTS = pytest.mark.parametrize("bot", ["greedy", "expert", "search:8"])


def worst_payoff(state, bot, seat):
    """Over every way for the others to play."""
    if state.is_over:
        return state.payoffs[seat]
    moves = [sy.choose(state.view(seat), bot)] if state.turn == seat else state.legal_moves()
    return min(worst_payoff(state.after(move), bot, seat) for move in moves)


@BOTS
@pytest.mark.parametrize(
    ("hands", "keywords", "payoff"),
    [
        (["358889TTTQ222", "46KA", "7R"], {}, 2),
        (["33JJJJ", "4", "5"], {}, 4),
        (["3BR", "44", "567"], {}, 4),
        (["34R", "567", "89TJ"], {}, 2),
        (["3555589TJQ", "KA2", "46"], {}, 4),
        (["3KK2", "4A", "567"], {"to_beat": "Q"}, 2),
    ],
)
def test_the_landlord_wins_against_any_play_in_any_world(bot, hands, keywords, payoff):
    for world in set(DOU_DIZHU.position(hands, **keywords).view(0).sample(4)):
        assert worst_payoff(world, bot, 0) == payoff


@BOTS
@pytest.mark.parametrize(
    ("game", "hands"),
    [
        (sy.game("puke", players=3), ["344422", "35A", "3K"]),
        (sy.game("zhengshangyou", play_on=False), ["4AA2", "5K", "36"]),
    ],
)
def test_the_other_climbing_games(bot, game, hands):
    assert worst_payoff(game.position(hands), bot, 0) == 2


@BOTS
def test_attackers_take_the_trick_that_reaches_eighty(bot):
    state = sy.game("tractor").position(
        ["B 2S", "6C 7C", "8C 9C", "R 3D 4D"], 3, trump="S", points=75, trick=["5H", "3H", "4H"]
    )
    assert str(sy.choose(state.view(3), bot)) == "R"


def test_advice_puts_a_certain_win_first_and_is_sure_of_it():
    view = DOU_DIZHU.position(["33JJJJ", "4", "5"], played="").view(0)
    best = sy.advise(view, node_limit=0)[0]
    assert str(best.move) in ("33", "JJJJ") and best.estimate == pytest.approx(1)
