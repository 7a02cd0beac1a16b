"""What a picture says, as rows of words and cards. It reads a view through the view alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import shangyou as sy
from shangyou import Hand, Match, Move, State, TrumpOrder, View

SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
BACK = ""  # the face of a hidden card


class Card(NamedTuple):
    face: str
    trump: bool = False


class Row(NamedTuple):
    cards: tuple[Card, ...]
    label: str = ""
    note: str = ""
    play: tuple[Card, ...] = ()
    remark: str = ""  # beside the play
    to_move: bool = False


class Scene(NamedTuple):
    title: str
    rows: Sequence[Row]


def seat_name(seat: int, names: Sequence[str]) -> str:
    return names[seat] if names and names[seat] else f"Seat {seat}"


def loose(cards: Hand | Move) -> Scene:
    return Scene("", [Row(_cards(cards)) if len(cards) else Row((), remark=str(cards))])


def table(
    at: State | View | Match, names: Sequence[str], latest: Mapping[int, Move] | None = None
) -> Scene:
    """`latest` is the move just made, by seat, which shows even if it ended a trick."""
    if isinstance(at, Match):
        return _match(at, names, latest or {})
    return _BY_FAMILY[type(at.game)](at, names, latest or {})


def _cards(faces: Iterable[str], order: TrumpOrder | None = None) -> tuple[Card, ...]:
    return tuple(Card(face, order is not None and order.suit(face) == "trump") for face in faces)


def _hands(
    at: State | View, shown: Mapping[int, Hand], order: TrumpOrder | None = None
) -> list[tuple[Card, ...]]:
    if isinstance(at, State):
        return [_cards(hand, order) for hand in at.hands]
    known = {**shown, at.seat: at.hand}
    faces = [_cards(known.get(seat, ()), order) for seat in range(at.game.players)]
    return [(Card(BACK),) * (size - len(up)) + up for size, up in zip(at.sizes, faces, strict=True)]


def _note(role: str | None, cards: int) -> str:
    count = f"{cards} {'card' if cards == 1 else 'cards'}"
    return f"{role}, {count}" if role else count


def _climbing(
    at: sy.ClimbingState | sy.ClimbingView, names: Sequence[str], latest: Mapping[int, Move]
) -> Scene:
    plays = dict(latest)
    if at.by is not None and at.to_beat is not None:
        plays[at.by] = at.to_beat
    rows = []
    for seat, hand in enumerate(_hands(at, {0: at.shown})):
        note = _note(at.roles[seat], len(hand))
        if seat in at.finish_order:
            note = f"place {at.finish_order.index(seat) + 1}"
        play = _cards(plays.get(seat, ()))
        if seat == at.turn:
            remark = "to lead" if at.by is None else "to play"
        elif seat == at.by and not at.is_over:
            remark = "played"
        else:
            remark = "pass" if seat in at.passed or (seat in plays and not play) else ""
        rows.append(Row(hand, seat_name(seat, names), note, play, remark, seat == at.turn))
    bombs = f" · bombs played: {at.bombs}" if at.bombs else ""
    return Scene(at.game.name + bombs + (" · game over" if at.is_over else ""), rows)


def _trumps(level: str, trump: str | None) -> str:
    suit = f"trump {SUITS[trump]}" if trump else "no trump suit"
    return f"level {level.replace('T', '10')} · {suit}"


def _shengji(
    at: sy.ShengjiState | sy.ShengjiView, names: Sequence[str], latest: Mapping[int, Move]
) -> Scene:
    plays = {turn % at.game.players: play for turn, play in enumerate(at.trick, at.leader or 0)}
    if latest and not plays and at.last_trick:
        plays = dict(enumerate(at.last_trick.plays))
    rows = []
    for seat, hand in enumerate(_hands(at, dict(enumerate(at.shown)), at.order)):
        remark = "winning" if seat == at.by else ""
        if seat == at.turn:
            remark = "to follow" if at.trick else "took it" if plays else "to lead"
        note = _note(at.roles[seat], len(hand))
        play = _cards(plays.get(seat, ()), at.order)
        rows.append(Row(hand, seat_name(seat, names), note, play, remark, seat == at.turn))
    if at.kitty:
        rows.append(Row(_cards(at.kitty, at.order), "Kitty", _note(None, len(at.kitty))))
    points = f"attackers {'finish with' if at.is_over else 'have'} {at.points} points"
    return Scene(f"{at.game.name} · {_trumps(at.level, at.trump)} · {points}", rows)


_BY_FAMILY: dict[type, Callable[..., Scene]] = {
    sy.ClimbingGame: _climbing,
    sy.ShengjiGame: _shengji,
}


def _match(match: Match, names: Sequence[str], latest: Mapping[int, Move]) -> Scene:
    if state := match.last_round if match.is_over else match.state:
        plays = {match.seats.index(seat): move for seat, move in latest.items()}
        return table(state, [seat_name(seat, names) for seat in match.seats], plays)
    if match.score is None:
        order, facts = None, f"stake {match.stake}"
    else:
        order = sy.trump_order(match.score.level, match.trump)
        facts = _trumps(match.score.level, match.trump)
    bids = dict([match.bid] if match.bid else [])
    task = "to bury" if match.phase == "burying" else "to bid"
    rows = [
        Row(
            _cards(order.sort(hand) if order else hand, order),
            seat_name(seat, names),
            _note(match.roles[seat], len(hand)),
            _cards(bids.get(seat, ()), order),
            task if seat == match.turn else _bid_remark(bids.get(seat)),
            seat == match.turn,
        )
        for seat, hand in enumerate(match.hands)
    ]
    return Scene(f"{match.game.name} · {facts} · {match.phase}", rows)


def _bid_remark(bid: Move | None) -> str:
    return "" if bid is None else "bid" if len(bid) else f"said {bid}"
