"""The bodies of requests. These check shapes and limits; the library judges the cards."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from shangyou._app.web.work import MOST_SECONDS

Data = dict[str, Any]
Level = Literal[
    "level:1", "level:2", "level:3", "level:4", "level:5", "level:6", "level:7", "level:8"
]
Bots = Literal["random", "greedy", "expert", "search", Level]
Seconds = Annotated[float, Field(gt=0, le=MOST_SECONDS)]
Seat = Annotated[int, Field(ge=0, lt=10)]
Seed = Annotated[int, Field(ge=0, lt=2**63)]
Text = Annotated[str, Field(max_length=1000)]
Bid = Annotated[tuple[Seat, Text], Field(strict=False)]  # so that JSON's list will do


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Rules(Body):
    game: Text
    options: Data = {}


class Cards(Rules):
    cards: Text


class Position(Body):
    position: Data
    at: Annotated[int, Field(ge=0)] | None = None
    viewer: Seat | None = None


class Question(Position):
    seat: Seat | None = None
    objective: Text | None = None
    time_limit: Seconds = 5


class Retry(Position):
    move: Text | None = None
    exact: Text | None = None  # the objective, if the review solved this move


class Puzzle(Body):
    game: Text
    difficulty: Literal["easy", "medium", "hard"] = "easy"
    number: Annotated[int, Field(ge=1, le=1_000_000)] = 1


class Hint(Body):
    objective: Text | None = None
    time_limit: Seconds = 1


class Advice(Hint):
    view: Data


class Review(Body):
    record: Data | str
    viewer: Seat | None = None
    objective: Text | None = None
    time_limit: Seconds = 5
    seed: Seed = 0


class NewGame(Rules):
    seat: Seat = 0
    name: Text = ""
    bots: Bots = "search"
    match: bool | None = None
    deals: int = 1
    hide_counts: bool = False
    seed: Seed | None = None
    levels: list[Text] | None = None
    guests: list[Seat] = []


class PlayOn(Position):
    bots: Bots = "search"


class Deal(Body):
    """What the person at a real table knows before the first lead."""

    hand: Text
    first: Seat = 0
    sizes: list[int] | None = None
    shown: Text = ""
    stake: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    levels: list[Text] | None = None  # each side's, in Sheng Ji
    level: Text | None = None  # the deal's, in Guandan
    trump: Text | None = None
    kitty: Text = ""
    bids: list[Bid] | None = None  # by the table's seats


class NewTable(Rules):
    seat: Seat = 0
    names: list[Text] = []
    deal: Deal


class Change(Body):
    revision: int | None = None


class Move(Change):
    move: Text


class Consent(Change):
    agrees: bool


class Seating(Body):
    seat: Seat | None = None
    name: Annotated[str, Field(max_length=30)] | None = None
    away: bool | None = None


class NextRound(Change):
    deal: Deal | None = None


class Leftovers(Change):
    hands: list[Text]
