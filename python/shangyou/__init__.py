"""A fast, exact engine for China's card games."""

from shangyou._core import Error, IllegalMoveError, NotationError, PositionError, RulesError
from shangyou._games import Game, Hand, Move, State, game
from shangyou._record import Record
from shangyou._simulate import Simulation, replay, simulate
from shangyou._solve import Solution, move_values, solve
from shangyou._summary import Estimate

__all__ = [
    "Error",
    "Estimate",
    "Game",
    "Hand",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "PositionError",
    "Record",
    "RulesError",
    "Simulation",
    "Solution",
    "State",
    "game",
    "move_values",
    "replay",
    "simulate",
    "solve",
]
