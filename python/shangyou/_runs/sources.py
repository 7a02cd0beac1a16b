"""Where the deals of a run start, and how a file says so."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from shangyou import _core
from shangyou._errors import Error, not_a_choice
from shangyou._games import Deals, Game, OpeningView, State, View, require
from shangyou._pickling import view_from
from shangyou._runs.policies import Policy
from shangyou._runs.storage import game_fields
from shangyou._runs.summary import OPENINGS
from shangyou._stored.migration import as_played, version_of

Source: TypeAlias = Game | Deals | State | View | OpeningView


def game_of(source: Source) -> Game:
    require(source, Source, "a game from sy.game(), its deals, a state or a view")
    return source if isinstance(source, Game) else source.game


def opening_of(source: Source, asked: str) -> str | None:
    """How the source's deals are opened, or None if they have no opening to play."""
    require(asked, str, "text for opening")
    if asked not in OPENINGS:
        message = f"opening must be fixed or policy, not {asked!r:.40}"
        raise not_a_choice(message, "opening", asked, OPENINGS)
    if isinstance(source, _core.ClimbingOpeningView | _core.GuandanOpeningView):
        raise Error(
            "a run starts after the auction or the tribute: advise weighs the moves of such a view",
            code="not_for_this_game",
            game=source.game.name,
        )
    if isinstance(source, OpeningView):
        return "policy"
    fresh = isinstance(source, _core.ShengjiGame | _core.ShengjiDeals)
    return asked if fresh or asked == "policy" else None  # the core refuses the latter


def source_fields(source: Source) -> dict[str, Any]:
    """As JSON holds it."""
    fields: dict[str, Any] = {"game": game_fields(game_of(source))}
    if (version := version_of(game_of(source))) > 1:
        fields["rules_version"] = version
    if isinstance(source, Deals):
        # JSON has no integer keys.
        fields["constraints"] = {
            name: [*map(list, given.items())] if isinstance(given, dict) else given
            for name, given in source._arguments().items()
        }
    elif isinstance(source, State):
        fields["position"] = source.arguments()
    elif isinstance(source, View):
        first, moves = source._unwound()
        fields |= {"view": source._arguments(), "history": [first._arguments(), moves]}
    elif isinstance(source, OpeningView):
        fields["opening_view"] = source._arguments()
    return fields


class Dealing(NamedTuple):
    """How a run gets each deal from its source.

    A view's `worlds` are by "belief" or by "shuffle". Release 0.2 had neither: it shuffled as if
    the view had no history, and stored no bids. Its runs keep their deals.
    """

    source: Source
    opening: str = "fixed"  # as it was asked for; `opened` is what comes of that
    worlds: str | None = "belief"
    deals: int | None = None  # in each match, if there are several

    @classmethod
    def asked(cls, source: Source, opening: str, belief: bool) -> "Dealing":
        return cls(source, opening, "belief" if belief else "shuffle")

    @classmethod
    def restored(cls, fields: Mapping[str, Any]) -> "Dealing":
        if (worlds := fields.get("worlds")) not in ("belief", "shuffle", None):
            raise ValueError("the worlds are of no known kind")
        source, opening = restored_source(fields), fields.get("opening", "fixed")
        opening_of(source, opening)  # refuses a bad one
        return cls(source, opening, worlds, fields.get("deals_each"))

    def fields(self) -> dict[str, Any]:
        """The fixed opening goes unsaid, as in the files of every release."""
        fields = source_fields(self.source)
        if self.opening == "policy":
            fields["opening"] = "policy"
        if self.deals:
            fields["deals_each"] = self.deals
        if isinstance(self.source, View) and self.worlds:
            fields["worlds"] = self.worlds
        elif isinstance(self.source, View):
            for arguments in fields["view"], fields["history"][0]:
                arguments.pop("bids", None)
        return fields

    @property
    def opened(self) -> str | None:
        return opening_of(self.source, self.opening)

    @property
    def believes(self) -> bool:
        return isinstance(self.source, View) and self.worlds == "belief"

    def arguments(self, seats: tuple[Policy, ...]) -> tuple[Source, tuple[Policy, ...], bool, bool]:
        """The first arguments of the core's calls that deal."""
        source = self.source
        if isinstance(source, View) and self.worlds is None:
            source = view_from(source.game, source._arguments() | {"bids": None})
        return source, seats, self.opened == "policy", self.believes


def game_played(fields: Mapping[str, Any]) -> Game:
    """Results do not list their moves, so they keep the rules under which they were worked out."""
    options = dict(fields["game"])
    return as_played(fields.get("rules_version", 1), _core.game(options.pop("name"), options))


def restored_source(fields: Mapping[str, Any]) -> Source:
    game: Any = game_played(fields)
    source: Source = game
    if "constraints" in fields:
        given = fields["constraints"].items()
        source = game.deals(**{key: dict(it) if isinstance(it, list) else it for key, it in given})
    elif "position" in fields:
        source = game.position(**fields["position"])
    elif "view" in fields:
        first, moves = fields["history"]
        source = view_from(game, fields["view"], (game.view(**first), moves))
    elif "opening_view" in fields:
        source = game.opening_view(**fields["opening_view"])
    return source
