"""Calls the public API with hostile values: python tests/fuzz.py [CALLS [SEED]]

Each trial takes a good call and spoils an argument or two, or a part of one. It may succeed, or
raise one of REFUSALS. Any other exception is a fault, and so is a crash or a hang, which ends the
process with a traceback. Each call is printed before it is made, so the last line names the cause.
"""

import faulthandler
import math
import os
import random
import reprlib
import sys
import tempfile
import warnings
from contextlib import suppress
from functools import partial

import numpy as np

import shangyou as sy
from reference.match import DECK
from shangyou import _core, _pickling
from signatures import signature_of

SECONDS_FOR_A_HANG = 60
REFUSALS = (ValueError, TypeError, IndexError, OSError)

DDZ, TRACTOR = sy.game("doudizhu", players=2), sy.game("tractor")
STATES = [
    DDZ.position(["3445", "667"], to_beat="3"),
    sy.game("puke", players=3).position(["344", "35B", "36"]),
    TRACTOR.position(["KH", "5H 3S", "TH 4C", "4H 6H"], 1, trump="S", trick=["AH"], kitty="TD"),
]
MOVES = [state.legal_moves()[-1] for state in STATES]
# A count that is valid only asks for a long run, so the large numbers are past every limit.
NUMBERS = [-1, 0, 1, 2, 257, -(2**31), -(2**63), 2**63 - 1, 2**63, 2**64, 10**5000, -(10**400)]
HOSTILE = [
    *NUMBERS,
    *(math.nan, math.inf, -math.inf, 1.5, 1j, True, None, ..., object(), int, np.int8(-3)),
    *("", "pass", "BJ", "\0", "\ud800", "3" * 10**6, "AH " * 10**6, b"34", ["3"] * 10**5),
    *((), [[]], [None], {}, {-1: "3"}, {0: 2**70}, {"3": 1}, [(0, "S", 2**40)], range(1000)),
    *(np.array(3), np.zeros((2, 15)), np.full((2, 15), 2**62), np.full((1, 15), -1)),
    *(DDZ, TRACTOR, sy.trump_order(), lambda *_: 0, *STATES, *MOVES),
    *(state.hands[0] for state in STATES),
    *(state.view(0) for state in STATES),
]


def methods(value, **calls):
    """Each named method with its arguments, and every other method with none."""
    names = [name for name in dir(type(value)) if not name.startswith("_") and name != "plot"]
    found = [name for name in names if callable(getattr(type(value), name))]
    return [(getattr(value, name), calls.get(name, ()), {}) for name in found]


def calls_on(state):
    game, view, move = state.game, state.view(state.turn), state.legal_moves()[-1]
    run, encoding, tables = sy.simulate(game, 2), sy.Encoding(game), sy.Tables(game, 2)
    step = tables.reset()
    moving = {"after": [move], "is_legal": [move], "after_revoke": [move]}
    yield from methods(state, view=[0], is_decided=[0, None], **moving)
    yield from methods(view, sample=[2, 0], knowing=[(view.seat + 1) % game.players], **moving)
    yield from methods(
        game, deal=[1, 2], leads=["345"], hand=[view.hand], position=[state.hands], view=["3"]
    )
    yield from methods(run, replay=[1], save=["run.npz"])
    yield from methods(sy.Solver(game), solve=[state], move_values=[state])
    yield from methods(tables, reset=[1], state=[0], step=[[*step.actions[step.offsets[:-1]]]])
    chosen = encoding.actions(view, move)
    yield from methods(
        encoding,
        observe=[view, []],
        mask=[view, []],
        move=[view, chosen],
        actions=[view, move],
        played=[view],
        recent=[view, 2],
    )
    yield sy.game, [game.name], game.options
    yield game.position, [], state.arguments()
    yield game.view, [], {**view._arguments(), "moves": [move]}
    yield (
        game.deals,
        [],
        {"holds": {0: "R"}, "points" if game == TRACTOR else "bombs": {1: (0, 50)}},
    )
    for function in (sy.solve, sy.move_values):
        yield function, [state], {}
    yield sy.solve_many, [[state, state]], {}
    yield sy.legal_moves_many, [[state, view]], {}
    yield sy.move_values_many, [[state]], {}
    yield sy.Tables, [[state, game.deals()], 2], {"bots": [None, *["greedy"] * (game.players - 1)]}
    yield sy.choose, [view, "greedy"], {}
    yield sy.move_scores, [view], {}
    yield sy.advise, [view, 2], {"node_limit": 100}
    for function in (sy.simulate, sy.replay, sy.pattern_frequencies, sy.Tables):
        yield function, [game, 2], {}
    yield sy.tournament, [game, ["random", "greedy"], 2], {}
    yield sy.first_player_edge, [[game], 2], {}
    yield sy.find_puzzles, [game, 2, 2], {}
    for function in (sy.Solver, sy.Encoding):
        yield function, [game], {}
    record = sy.Record(state, (move,))
    review = sy.review(record)
    yield sy.Record, [state, (move,), ["Ann"] * game.players], {}
    yield from methods(record, save=["game.yaml"])
    yield sy.review, [record], {}
    for subject in (state, view, view.hand):
        yield sy.to_svg, [subject], {}
    for subject in (sy.solve(state), review):
        yield sy.to_html, [subject], {}
    values = [game, state, view, move, view.hand, game.deals(holds={0: "R"}), run]
    yield from unpickling(*values, sy.solve(state), sy.move_values(state))


def unpickling(*values):
    for value in values:
        yield unpickle, value.__reduce__()[1], {}


def unpickle(*arguments):
    """Damage is always a sy.Error, and what loads must be usable."""
    try:
        value = _pickling.load(*arguments)
    except Exception as error:
        assert isinstance(error, sy.Error), repr(error)
        raise
    repr(value)
    for name in ("best_move", "summary", "is_over"):
        getattr(value, name, None)


def calls_on_hosted_matches():
    for game in (sy.game("doudizhu"), TRACTOR):
        deck = DECK * game.options.get("decks", 1)
        waiting = sy.Match(game, open_bidding=True)
        match = waiting.after_deal(deck).after("pass")
        view = match.view(match.turn)
        yield from methods(waiting, after_deal=[deck], view=[0])
        yield from methods(match, after=["pass"], after_bid=[1, "2S"], is_legal=["1"], view=[1])
        yield from methods(view, is_legal=["pass"])
        yield sy.Match, [game], {"decks": [deck], "first": 1}
        yield game.opening_view, [], view._arguments()
        yield from unpickling(match, view, match.moves[0])
        for value in (match, view, sy.Record(match)):
            yield sy.from_dict, [value.to_dict()], {}


def good_calls():
    for state in STATES:
        yield from calls_on(state)
    match, score, order = sy.Match(TRACTOR, 1), sy.Score(TRACTOR), sy.trump_order("5", "H")
    move = match.choice()
    yield from methods(match, after=[move], is_legal=[move], choice=["random"])
    yield from methods(score, after=[40])
    yield from methods(order, sort=["AH B"], suit=["AH"], compare=["AH", "B"], units=["AH AH"])
    yield from unpickling(match.after(move), score, order)
    yield sy.Match, [TRACTOR, 1], {}
    yield from calls_on_hosted_matches()
    yield sy.leads_many, [DDZ, ["3345", "B"]], {}
    yield sy.Score, [TRACTOR], {}
    yield sy.simulate_matches, [TRACTOR, 1], {}
    yield sy.fewest_plays, [DDZ, "3345"], {}
    yield sy.fewest_plays_many, [DDZ, ["3345", "B"]], {}
    yield sy.load, ["run.npz"], {}
    yield sy.load_record, ["game.yaml"], {}
    for kind in vars(_core).values():
        if isinstance(kind, type):
            yield partial(bare_object, kind), [], {}
    for name in sy.__all__:  # so that a new function is tried even before it has a good call here
        if callable(function := getattr(sy, name)):
            yield function, [], {}


def bare_object(kind):
    value = kind.__new__(kind)
    assert isinstance(value, sy.Error), "an object was made without a value"


def spoiled(rng, value):
    """A hostile value in place of this one, or of one of its parts."""
    if isinstance(value, list | tuple) and value and rng.random() < 0.75:
        at = rng.randrange(len(value))
        middle = [spoiled(rng, value[at])] * rng.choice([1, 1, 1, 1, 0, 2])
        return [*value[:at], *middle, *value[at + 1 :]]
    if isinstance(value, dict) and value and rng.random() < 0.85:
        key = rng.choice(list(value))
        return {**value, key: spoiled(rng, value[key])}
    return rng.choice(NUMBERS if isinstance(value, int) and rng.random() < 0.5 else HOSTILE)


def spoiled_call(rng, function, arguments, keywords):
    arguments, keywords = list(arguments), dict(keywords)
    places = [*range(len(arguments)), *keywords]
    with suppress(ValueError):  # a compiled class has no signature
        for parameter in [*signature_of(function).parameters.values()][len(arguments) :]:
            if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                places.append(parameter.name)
                if parameter.default is parameter.empty:
                    keywords.setdefault(parameter.name, rng.choice(HOSTILE))
    for place in rng.choices(places, k=rng.choice([1, 1, 2])) if places else ():
        if isinstance(place, int):
            arguments[place] = spoiled(rng, arguments[place])
        else:
            keywords[place] = spoiled(rng, keywords.get(place, 0))
    return arguments, keywords


class Brief(reprlib.Repr):
    def repr_int(self, number, level):
        return repr(number) if number.bit_length() < 80 else f"<{number.bit_length()} bits>"


def main(trials=2000, seed=1):
    calls, faults, refused, brief = list(good_calls()), 0, 0, Brief()
    brief.maxdict = brief.maxlist = 20
    for trial in range(trials):
        rng = random.Random(f"{seed} {trial}")
        function, *given = calls[trial % len(calls)]
        arguments, keywords = spoiled_call(rng, function, *given)
        name = getattr(function, "__qualname__", function)
        call = f"{trial}: {name} {brief.repr(arguments)} {brief.repr(keywords)}"
        print(call, flush=True)
        faulthandler.dump_traceback_later(SECONDS_FOR_A_HANG, exit=True)
        try:
            function(*arguments, **keywords)
        except REFUSALS:
            refused += 1
        except Exception as error:
            faults += 1
            print(f"{call}\n    raised {error!a:.200}", file=sys.stderr)
    print(f"{trials} calls: {refused} refused, {faults} faults")
    return bool(faults)


if __name__ == "__main__":
    faulthandler.enable()
    sys.stdout.reconfigure(errors="backslashreplace")
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)  # any text may be taken for a file's name
        sys.exit(main(*map(int, sys.argv[1:])))
