"""A fast, exact engine for China's card games."""

from shangyou import _pickling
from shangyou._catalogue.facts import Condition
from shangyou._core import (
    Bid,
    ClimbingDeals,
    ClimbingGame,
    ClimbingHand,
    ClimbingMove,
    ClimbingOpeningView,
    ClimbingState,
    ClimbingView,
    Event,
    GuandanDeals,
    GuandanGame,
    GuandanHand,
    GuandanMove,
    GuandanOpeningView,
    GuandanState,
    GuandanView,
    Match,
    Score,
    ShengjiDeals,
    ShengjiGame,
    ShengjiHand,
    ShengjiMove,
    ShengjiOpeningView,
    ShengjiState,
    ShengjiView,
    Trick,
)
from shangyou._env.encoding import Encoding
from shangyou._env.step import Step
from shangyou._env.tables import Tables
from shangyou._errors import Error, IllegalMoveError, NotationError, PositionError, RulesError
from shangyou._games import (
    Deals,
    Game,
    Hand,
    Move,
    OpeningView,
    State,
    TrumpOrder,
    View,
    game,
    game_names,
    settle_jokers,
    trump_order,
)
from shangyou._pictures import to_html, to_svg
from shangyou._records.data import from_dict
from shangyou._records.record import Record, load_record, record_from_text
from shangyou._runs.array_policy import ArrayPolicy
from shangyou._runs.experiments import first_player_edge, pattern_frequencies, tournament
from shangyou._runs.load import load
from shangyou._runs.move_arrays import MoveArrays, leads_many, legal_moves_many, move_values_many
from shangyou._runs.move_log import MoveLog
from shangyou._runs.policies import Batched, Opener
from shangyou._runs.puzzles import Puzzle, Puzzles, find_puzzles
from shangyou._runs.results import MatchSimulation, Simulation
from shangyou._runs.simulate import replay, simulate, simulate_matches
from shangyou._runs.solutions import solve_each, solve_many
from shangyou._runs.study import Study
from shangyou._runs.summary import Estimate, Summary
from shangyou._runs.training import train
from shangyou._solving.advice import Advice, AdviceRow, advise, choose, move_scores
from shangyou._solving.fewest import fewest_plays, fewest_plays_many
from shangyou._solving.move_values import MoveValues
from shangyou._solving.reasons import Reason
from shangyou._solving.review import Review, ReviewRow, review
from shangyou._solving.solve import Solution, Solver, move_values, solve
from shangyou._solving.strategy import Strategy
from shangyou._solving.strategy_text import StrategyLine
from shangyou._system.cancel import cancel_on
from shangyou._version import __version__ as __version__

__all__ = [
    "Advice",
    "AdviceRow",
    "ArrayPolicy",
    "Batched",
    "Bid",
    "ClimbingDeals",
    "ClimbingGame",
    "ClimbingHand",
    "ClimbingMove",
    "ClimbingOpeningView",
    "ClimbingState",
    "ClimbingView",
    "Condition",
    "Deals",
    "Encoding",
    "Error",
    "Estimate",
    "Event",
    "Game",
    "GuandanDeals",
    "GuandanGame",
    "GuandanHand",
    "GuandanMove",
    "GuandanOpeningView",
    "GuandanState",
    "GuandanView",
    "Hand",
    "IllegalMoveError",
    "Match",
    "MatchSimulation",
    "Move",
    "MoveArrays",
    "MoveLog",
    "MoveValues",
    "NotationError",
    "Opener",
    "OpeningView",
    "PositionError",
    "Puzzle",
    "Puzzles",
    "Reason",
    "Record",
    "Review",
    "ReviewRow",
    "RulesError",
    "Score",
    "ShengjiDeals",
    "ShengjiGame",
    "ShengjiHand",
    "ShengjiMove",
    "ShengjiOpeningView",
    "ShengjiState",
    "ShengjiView",
    "Simulation",
    "Solution",
    "Solver",
    "State",
    "Step",
    "Strategy",
    "StrategyLine",
    "Study",
    "Summary",
    "Tables",
    "Trick",
    "TrumpOrder",
    "View",
    "advise",
    "cancel_on",
    "choose",
    "fewest_plays",
    "fewest_plays_many",
    "find_puzzles",
    "first_player_edge",
    "from_dict",
    "game",
    "game_names",
    "leads_many",
    "legal_moves_many",
    "load",
    "load_record",
    "move_scores",
    "move_values",
    "move_values_many",
    "pattern_frequencies",
    "record_from_text",
    "replay",
    "review",
    "settle_jokers",
    "simulate",
    "simulate_matches",
    "solve",
    "solve_each",
    "solve_many",
    "to_html",
    "to_svg",
    "tournament",
    "train",
    "trump_order",
]

_pickling.publish({name: globals()[name] for name in __all__})
