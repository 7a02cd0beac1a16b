"""What a table shows, as words and cards. It reads a view through the view alone."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, cast

import shangyou as sy
from shangyou._catalogue import SUITS, cards_text, name_of, rank_text, word
from shangyou._pictures.cards import BACK, Card, Order, arranged, order_of
from shangyou._pictures.log import Group, Log
from shangyou._pictures.phrases import reading_text

_UNCOUNTED = (Card(BACK),) * 5  # a hand whose size is not told
_OPENING_TASKS = {
    "naming": "table.to_name",
    "burying": "table.to_bury",
    "paying": "table.to_pay",
    "returning": "table.to_return",
}


class Seat(NamedTuple):
    name: str
    note: str
    hand: tuple[Card, ...]
    play: tuple[Card, ...] = ()
    remark: str = ""  # beside the play
    to_move: bool = False
    winning: bool = False


class Scene(NamedTuple):
    title: str
    facts: tuple[str, ...]
    seats: tuple[Seat, ...]
    kitty: tuple[Card, ...] = ()
    bottom: int = 0  # the seat nearest the reader


def table(
    at: sy.State | sy.View | sy.OpeningView | sy.Match,
    names: Sequence[str],
    latest: Group | None = None,
    *,
    seats: Sequence[int] = (),
    hide_counts: bool = False,
) -> Scene:
    """`latest` is the last group of the moves that led here: a trick stays in sight when it ends.

    `names` and `latest` go by the table's seats, and `seats` has one for each seat of a position.
    """
    if isinstance(at, sy.Match):
        if not (at.state or at.is_over):
            view = cast(sy.OpeningView, at.view(at.turn or 0))  # no other is so up to date
            return _opening(view, at.hands, at.turn, names)
        seats, at = at.seats, at.state or at.last_round
    if isinstance(at, sy.OpeningView):
        return _opening(at, (), at.turn, names)._replace(bottom=at.seat)
    seats = seats or range(at.game.players)
    trick = latest if latest and latest.phase == "playing" else None
    family: Callable[..., Scene] = _shengji if isinstance(at.game, sy.ShengjiGame) else _climbing
    scene = family(at, seats, trick, hide_counts)
    placed = sorted(zip(seats, scene.seats, strict=True))
    return scene._replace(
        seats=tuple(seat._replace(name=names[number]) for number, seat in placed),
        bottom=seats[at.seat] if isinstance(at, sy.View) else 0,
    )


def table_after(before: sy.Match, after: sy.Match, names: Sequence[str], log: Log) -> Scene:
    """The table after a move. A round that it ended stays, though the match has dealt the next."""
    if after.rounds > before.rounds:
        return table(after.last_round, names, log.latest, seats=before.seats)
    return table(after, names, log.latest)


def _hands(
    at: sy.State | sy.View, shown: Mapping[int, sy.Hand], order: Order
) -> list[tuple[Card, ...]]:
    if isinstance(at, sy.State):
        return [arranged(hand, order) for hand in at.hands]
    known = {**shown, at.seat: at.hand}
    faces = [arranged(known.get(seat, ()), order) for seat in range(at.game.players)]
    return [(Card(BACK),) * (size - len(up)) + up for size, up in zip(at.sizes, faces, strict=True)]


def shown_cards(at: sy.State | sy.View) -> dict[int, sy.Hand]:
    """In a climbing game, by seat: the landlord's three cards, or those of a tribute."""
    if isinstance(at, sy.ClimbingState | sy.ClimbingView):
        return {0: at.shown}
    facts = at.facts if isinstance(at, sy.GuandanView) else ()
    return {seat: at.game.hand(holds) for seat, holds, _ in facts}


def _note(role: str | None, count: str) -> str:
    return " · ".join(filter(None, [role and name_of("role", role), count]))


def _task(at: sy.State | sy.View) -> str:
    return word("table.to_lead" if at.by is None else "table.to_play")


def _climbing(
    at: sy.ClimbingState | sy.ClimbingView | sy.GuandanState | sy.GuandanView,
    seats: Sequence[int],
    trick: Group | None,
    hide_counts: bool,
) -> Scene:
    order = order_of(at)
    plays: dict[int, tuple[Card, ...]] = dict.fromkeys(at.passed, ())
    plays |= {seats.index(entry.seat): entry.cards for entry in (trick.entries if trick else ())}
    winner = seats.index(trick.winner) if trick and trick.winner is not None else at.by
    if at.by is not None and at.to_beat is not None:
        plays[at.by] = arranged(at.to_beat, order)
    told_below = at.game.options.get("announce_below") if hide_counts else None
    rows = []
    for seat, hand in enumerate(_hands(at, shown_cards(at), order)):
        count = word("cards", count=len(hand))
        if seat in at.finish_order:
            count = word("outcome.place", value=at.finish_order.index(seat) + 1)
        elif told_below and len(hand) >= told_below and hand[0].face == BACK:
            hand, count = _UNCOUNTED, ""
        play, remark = plays.get(seat, ()), ""
        if seat == winner and at.by is None:
            remark = "" if at.is_over else word("table.took")
        elif seat == at.turn:
            play, remark = (), _task(at)
        elif seat in plays and not play:
            remark = word("move.pass")
        elif seat == at.by and at.to_beat is not None:
            remark = reading_text(at.to_beat, order)
        note = _note(at.roles[seat], count)
        rows.append(Seat("", note, hand, play, remark, seat == at.turn, seat == winner))
    if isinstance(at, sy.GuandanState | sy.GuandanView):
        facts = [_level(at.level)]
    else:
        facts = [word("table.bombs", bombs=at.bombs)] * bool(at.bombs)
    facts += [word("table.over")] * at.is_over
    return Scene(name_of("game", at.game.name), tuple(facts), tuple(rows))


def _level(level: str) -> str:
    return word("table.level", level=rank_text(level))


def _trumps(level: str, trump: str | None) -> list[str]:
    suit = word("table.trump", suit=SUITS[trump] + "\ufe0e") if trump else word("table.no_trump")
    return [_level(level), suit]


def _shengji(
    at: sy.ShengjiState | sy.ShengjiView, seats: Sequence[int], trick: Group | None, _: bool
) -> Scene:
    plays = {turn % at.game.players: play for turn, play in enumerate(at.trick, at.leader or 0)}
    winner, verdict = at.by, word("table.winning")
    if trick and not plays and at.last_trick:
        plays = dict(enumerate(at.last_trick.plays))
        winner, verdict = at.last_trick.winner, word("table.took")
    rows = []
    for seat, hand in enumerate(_hands(at, dict(enumerate(at.shown)), at.order)):
        remark = verdict if seat == winner else _task(at) if seat == at.turn else ""
        note = _note(at.roles[seat], word("cards", count=len(hand)))
        play = arranged(plays.get(seat, ()), at.order)
        rows.append(Seat("", note, hand, play, remark, seat == at.turn, seat == winner))
    points = word("table.final_points" if at.is_over else "table.points", points=at.points)
    facts = (*_trumps(at.level, at.trump), points)
    return Scene(
        name_of("game", at.game.name), facts, tuple(rows), arranged(at.kitty or (), at.order)
    )


def _opening(
    view: sy.OpeningView, every_hand: Sequence[sy.Hand], turn: int | None, names: Sequence[str]
) -> Scene:
    """Before the first lead. Without `every_hand`, it shows only the viewer's."""
    hands = dict(enumerate(every_hand)) or {view.seat: view.hand}
    bids: dict[int, sy.Move] = dict(view.history)
    order, dealer = order_of(view), None
    if isinstance(view, sy.ShengjiOpeningView):
        dealer = view.dealer
        bids = dict([(seat, bid) for seat, bid in view.history if len(bid)][-1:])
        facts = _trumps(view.level, view.trump)[: 2 if bids or view.phase == "burying" else 1]
    elif isinstance(view, sy.GuandanOpeningView):
        facts = [_level(view.level)]
    else:
        facts = [word("table.stake", stake=view.stake)] * bool(view.stake)
    task = word(_OPENING_TASKS.get(view.phase, "table.to_bid"))
    rows = []
    for seat, size in enumerate([*map(len, every_hand)] or view.sizes):
        bid = bids.get(seat)
        said = "" if bid is None or len(bid) else cards_text(bid)
        rows.append(
            Seat(
                names[seat],
                _note("dealer" if seat == dealer else None, word("cards", count=size)),
                arranged(hands[seat], order) if seat in hands else (Card(BACK),) * size,
                arranged(bid or (), order),
                task if seat == turn else said,
                seat == turn,
            )
        )
    return Scene(name_of("game", view.game.name), tuple(facts), tuple(rows))


def places(scene: Scene) -> dict[str, list[int]]:
    """The seats on each side of the table, from the top down. Play goes anticlockwise."""
    players = len(scene.seats)
    first, *others = ((scene.bottom + step) % players for step in range(players))
    beside = len(others) // 2
    return {
        "bottom": [first],
        "right": others[:beside][::-1],
        "top": others[beside : len(others) - beside],
        "left": others[len(others) - beside :],
    }
