"""What the core says of a game agrees with what the game does, under random options."""

import random
from collections import Counter

import pytest

import shangyou as sy
from generators import any_game
from shangyou import _core

every_game = pytest.mark.parametrize("name", sy.game_names())


def games(name, count):
    rng = random.Random(name)
    return [sy.game(name), *(any_game(rng, name) for _ in range(count))]


def accepts(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except sy.Error:
        return False
    return True


@every_game
def test_it_agrees_with_deals(name):
    for game in games(name, 40):
        about, deals = _core.description(game), [game.deal(seed) for seed in range(4)]
        assert (about.name, about.players) == (game.name, game.players)
        assert (about.family == "shengji") == isinstance(game, sy.ShengjiGame)
        assert about.has_suits == isinstance(game, sy.ShengjiGame | sy.GuandanGame)
        assert about.deck == list(game.hand(about.deck))
        assert len(about.deck) == (
            3 * game.options["cards"] if "cards" in game.options else 54 * about.decks
        )
        for deal in deals:
            missing = {
                most - len(hand) for most, hand in zip(about.hand_sizes, deal.hands, strict=True)
            }
            assert missing == ({0, 1} if about.hand_sizes_vary else {0}), game
            buried = list(getattr(deal, "kitty", ()))
            assert len(buried) == about.kitty * about.buries_kitty
            held = Counter([*buried, *(card for hand in deal.hands for card in hand)])
            assert held <= Counter(about.deck)
            assert len(about.deck) - held.total() == about.undealt
            if not about.has_suits:
                assert len(deal.shown) == about.kitty
            first = getattr(deal, "dealer", 0)
            roles = deal.roles[first:] + deal.roles[:first]
            assert about.roles == [role for role in roles if role]


@every_game
def test_it_says_what_the_game_can_do(name):
    for game in games(name, 20):
        about, state = _core.description(game), game.deal(0)
        asked = ["win", "points", "place", "payoff"]
        assert {*about.objectives} == {each for each in asked if accepts(state.is_decided, 0, each)}
        assert about.objectives[0] == sy.solve(state, node_limit=1).objective
        assert about.has_matches == accepts(sy.Match, game, first=0)
        assert about.has_levels == bool(about.levels) == hasattr(state, "level")
        assert about.has_stake == ("stake" in game.options)
        while not state.is_over:
            state = state.after(next(state.iter_moves()))
        side = about.sides[state.winners[0]]
        assert state.winners == tuple(seat for seat, its in enumerate(about.sides) if its == side)


@pytest.mark.parametrize("name", ["doudizhu", "shengji", "tractor"])
def test_a_match_goes_through_its_phases_in_order(name):
    game = sy.game(name)
    match, seen = sy.Match(game, seed=1), []
    while match.phase != "playing":
        seen.append(match.phase)
        match = match.after(sy.choose(match.view(match.turn)))
    assert ["dealing", *dict.fromkeys(seen), "playing", "over"] == _core.description(game).phases


@every_game
def test_an_option_takes_its_choices_and_nothing_else(name):
    for game in games(name, 3):
        before = {}
        for option in _core.description(game).options:
            assert option.value == game.options[option.name]
            assert option.help == game.option_help[option.name]
            assert option.default == sy.game(game.name, **before).options[option.name]
            assert (option.type == "number") == (option.range is not None)
            others = [-1, 0, 1, 2, 3, 4, 7, 11, 26, 55, 1005, True, None, "nonsense"]
            for value in [*option.choices, *others]:
                listed = any((type(value), value) == (type(each), each) for each in option.choices)
                if option.type in ("word", "words") and not isinstance(value, str):
                    continue  # a word such as "2" may be given as a number
                assert is_taken(game.name, before, option, value) == listed, (option.name, value)
            before[option.name] = option.value
        assert list(before) == list(game.options)


def is_taken(name, before, option, value):
    """A value may be one of the option's own, and still conflict with another option."""
    try:
        sy.game(name, **before, **{option.name: [value] if option.type == "words" else value})
    except sy.RulesError as error:
        return (error.code, error.facts.get("option")) != ("bad_option", option.name)
    return True
