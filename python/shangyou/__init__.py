"""A fast, exact engine for China's card games."""

from shangyou._batch import solve_many
from shangyou._core import Error, IllegalMoveError, NotationError, PositionError, RulesError
from shangyou._games import Game, Hand, Move, State, TrumpOrder, game, trump_order
from shangyou._match import Match, Score
from shangyou._record import Record
from shangyou._simulate import MatchSimulation, Simulation, replay, simulate, simulate_matches
from shangyou._solve import Solution, Solver, move_values, solve
from shangyou._summary import Estimate

__all__ = [
    "Error",
    "Estimate",
    "Game",
    "Hand",
    "IllegalMoveError",
    "Match",
    "MatchSimulation",
    "Move",
    "NotationError",
    "PositionError",
    "Record",
    "RulesError",
    "Score",
    "Simulation",
    "Solution",
    "Solver",
    "State",
    "TrumpOrder",
    "game",
    "move_values",
    "replay",
    "simulate",
    "simulate_matches",
    "solve",
    "solve_many",
    "trump_order",
]
