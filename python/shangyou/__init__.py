"""A fast, exact engine for China's card games."""

from shangyou._advice import Advice, advise
from shangyou._batch import solve_many
from shangyou._core import Error, IllegalMoveError, NotationError, PositionError, RulesError
from shangyou._experiments import first_player_edge, pattern_frequencies, tournament
from shangyou._fewest import fewest_plays, fewest_plays_many
from shangyou._games import Deals, Game, Hand, Move, State, TrumpOrder, View, game, trump_order
from shangyou._match import Match, Score
from shangyou._pictures import to_html, to_svg
from shangyou._puzzles import Puzzles, find_puzzles
from shangyou._record import Record, load_record
from shangyou._review import Review, ReviewRow, review
from shangyou._simulate import MatchSimulation, Simulation, replay, simulate, simulate_matches
from shangyou._solve import Solution, Solver, move_values, solve
from shangyou._storage import load
from shangyou._study import Study
from shangyou._summary import Estimate
from shangyou._tables import Encoding, Step, Tables
from shangyou._version import __version__ as __version__

__all__ = [
    "Advice",
    "Deals",
    "Encoding",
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
    "Puzzles",
    "Record",
    "Review",
    "ReviewRow",
    "RulesError",
    "Score",
    "Simulation",
    "Solution",
    "Solver",
    "State",
    "Step",
    "Study",
    "Tables",
    "TrumpOrder",
    "View",
    "advise",
    "fewest_plays",
    "fewest_plays_many",
    "find_puzzles",
    "first_player_edge",
    "game",
    "load",
    "load_record",
    "move_values",
    "pattern_frequencies",
    "replay",
    "review",
    "simulate",
    "simulate_matches",
    "solve",
    "solve_many",
    "to_html",
    "to_svg",
    "tournament",
    "trump_order",
]
