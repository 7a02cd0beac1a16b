"""The bodies of requests. These check shapes and limits; the library judges the cards."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from shangyou._web.work import MOST_SECONDS

Data = dict[str, Any]
Bots = Literal["random", "greedy", "expert", "search"]
Seconds = Annotated[float, Field(gt=0, le=MOST_SECONDS)]
Seat = Annotated[int, Field(ge=0, lt=10)]
Text = Annotated[str, Field(max_length=1000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Rules(Body):
    game: Text
    options: Data = {}


class Position(Body):
    position: Data
    at: Annotated[int, Field(ge=0)] | None = None


class Question(Position):
    seat: Seat | None = None
    objective: Text | None = None
    time_limit: Seconds = 5


class Hint(Body):
    objective: Text | None = None
    time_limit: Seconds = 1


class Advice(Hint):
    view: Data


class Review(Body):
    record: Data | str
    objective: Text | None = None
    time_limit: Seconds = 5


class NewGame(Rules):
    seat: Seat = 0
    name: Text = ""
    bots: Bots = "search"
    match: bool | None = None
    hide_counts: bool = False
    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = None


class Deal(Body):
    """What the person at a real table knows before the first lead."""

    hand: Text
    first: Seat = 0
    sizes: list[int] | None = None
    shown: Text = ""
    stake: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    levels: list[Text] | None = None
    trump: Text | None = None
    kitty: Text = ""


class NewTable(Rules):
    seat: Seat = 0
    names: list[Text] = []
    deal: Deal


class Change(Body):
    revision: int | None = None


class Move(Change):
    move: Text


class NextRound(Change):
    deal: Deal | None = None


class Leftovers(Change):
    hands: list[Text]
