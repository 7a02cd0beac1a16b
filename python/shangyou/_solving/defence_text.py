"""The defences that a strategy's branches answer, in as few words as tell them apart.

A reader takes the first description that fits. A play names the other side's last play, and "pass"
means that it made none. Where that is not enough, the whole defence is spelt out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from shangyou import _core
from shangyou._catalogue import cards_text, name_of, word
from shangyou._catalogue.facts import Condition, condition_text

_FEW = 2  # plays, which are listed rather than described
_SETS = {1: "single", 2: "pair", 3: "trio"}
_RISING = "3456789TJQKA2BR"


class Branch(NamedTuple):
    defences: tuple[str, ...]  # each as "1:K;2:pass"
    conditions: tuple[Condition, ...]
    seat: int
    move: str
    then: int

    @classmethod
    def of(cls, defences: Iterable[str], conditions: Iterable[Any], *rest: Any) -> "Branch":
        return cls(tuple(defences), tuple(map(Condition._make, conditions)), *rest)


class _Gist(NamedTuple):
    """What a player needs to know of a defence."""

    seat: int | None  # of the last play, if that matters
    play: str  # or "pass", or "" if there was no move
    whole: str = ""  # the defence, if its last play does not tell


class Describer:
    """`moves` has every move of the strategy, by its text."""

    def __init__(self, moves: Mapping[str, Any]) -> None:
        self._moves = moves

    def triggers(self, branches: Sequence[Branch]) -> Iterator[tuple[int, str]]:
        """Each branch's index, and the words for its defences. The first that fits is taken."""
        gists = _gists(branches)
        own = [list(dict.fromkeys(gists[each] for each in branch.defences)) for branch in branches]
        # No later branch shares the defences of one with no conditions, so it may move to the end.
        plain = [at for at, branch in enumerate(branches) if not branch.conditions]
        last = max(plain, key=lambda at: len(own[at]), default=None)
        left = list(dict.fromkeys(gist for some in own for gist in some))
        everything = frozenset(left)
        for at in sorted(range(len(branches)), key=lambda at: at == last):
            parts = self._described(own[at], left, everything)
            text = joined(parts, "list.or")
            if at == last and len(parts) > 1:
                text = word("strategy.else")
            if conditions := branches[at].conditions:
                said = (condition_text(each, seat_text(each.seat)) for each in conditions)
                text = word(
                    "strategy.if", defences=text, conditions=word("strategy.and").join(said)
                )
            else:
                left = [gist for gist in left if gist not in own[at]]
            yield at, text

    def _described(
        self, gists: list[_Gist], left: list[_Gist], everything: frozenset[_Gist]
    ) -> list[str]:
        """`left` are the node's gists that no earlier branch has taken."""
        parts, by_seat = [], defaultdict(list)
        for gist in gists:
            if gist.whole:
                made = [_with_seat(seat, cards_text(move)) for seat, move in _moves_of(gist.whole)]
                said = word("strategy.sequence.gap").join(made)
                parts.append(said if len(made) > 1 else word("strategy.just", move=said))
            elif gist.play in ("pass", ""):
                parts.append(cards_text(gist.play) or word("strategy.no_move"))
            else:
                by_seat[gist.seat].append(gist.play)

        def plays_of(seat: int | None, among: Iterable[_Gist]) -> set[str]:
            """With those that end a whole defence, since "any single" would take them in too."""
            return {gist.play for gist in among if gist.seat == seat} - {"pass", ""}

        for seat, plays in by_seat.items():
            kinds = self._by_kind(plays, plays_of(seat, left), plays_of(seat, everything))
            parts += [_with_seat(seat, kind) for kind in kinds]
        return parts

    def _by_kind(self, plays: list[str], left: set[str], possible: set[str]) -> Iterator[str]:
        def kind_of(text: str) -> tuple[str, int]:
            move = self._moves.get(text)
            if move and move.pattern == "set":  # which players call by its size
                return _SETS.get(len(move), "set"), len(move)
            return (move.pattern, len(move)) if move else ("", 0)

        kinds = defaultdict(list)
        for text in plays:
            kinds[kind_of(text)].append(text)
        if len(kinds) > 1 and {*plays} == possible:
            yield word("strategy.any_play")
            return
        for (pattern, size), some in kinds.items():
            alike, open_ = (
                {text for text in among if kind_of(text) == (pattern, size)}
                for among in (possible, left)
            )
            name = name_of("pattern", pattern)
            if any(other == pattern and cards != size for other, cards in map(kind_of, possible)):
                name = word("strategy.sized", pattern=name, count=size)
            if len(some) > 1 and {*some} == alike and pattern:
                yield word("strategy.any", pattern=name)
            elif len(some) > _FEW and {*some} == open_ and pattern:
                yield word("strategy.any_other", pattern=name)
            else:
                yield from self._as_range(some, alike, name)

    def _as_range(self, some: list[str], alike: set[str], name: str) -> list[str]:
        """Only plain climbing ranks make a range that needs no more said."""
        moves = [self._moves.get(text) for text in alike]
        if not all(isinstance(move, _core.ClimbingMove) for move in moves):
            return [*map(cards_text, some)]
        height = {text: _RISING.index(self._moves[text].rank) for text in alike}
        some = sorted(some, key=lambda text: (height[text], text))
        others = [height[text] for text in alike - {*some}]
        if len(some) > _FEW and others:
            low, high = height[some[0]], height[some[-1]]
            if high < min(others):
                return [word("strategy.up_to", pattern=name, cards=cards_text(_RISING[high]))]
            if low > max(others):
                return [word("strategy.from", pattern=name, cards=cards_text(_RISING[low]))]
        return [*map(cards_text, some)]


def _gists(branches: Sequence[Branch]) -> dict[str, _Gist]:
    """For each defence, the least that tells which branches it takes."""
    takers = defaultdict(list)
    for at, branch in enumerate(branches):
        for defence in branch.defences:
            takers[defence].append(at)

    def last_play(defence: str) -> _Gist:
        plays = [_Gist(seat, move) for seat, move in _moves_of(defence) if move != "pass"]
        return plays[-1] if plays else _Gist(None, "pass" * bool(defence))

    def unclear(gists: dict[str, _Gist]) -> set[_Gist]:
        seen: dict[_Gist, list[int]] = {}
        return {
            gist
            for defence, gist in gists.items()
            if seen.setdefault(gist, takers[defence]) != takers[defence]
        }

    last = {defence: last_play(defence) for defence in takers}
    seatless = {defence: gist._replace(seat=None) for defence, gist in last.items()}
    if not unclear(seatless):
        return seatless
    mixed = unclear(last)
    return {
        defence: gist._replace(whole=defence * (gist in mixed)) for defence, gist in last.items()
    }


def _moves_of(defence: str) -> list[tuple[int | None, str]]:
    made = (each.partition(":") for each in defence.split(";") if each)
    return [(int(seat) if seat.isdecimal() else None, move) for seat, _, move in made]


def seat_text(seat: int) -> str:
    return word("seat.lower", seat=seat)


def _with_seat(seat: int | None, play: str) -> str:
    return play if seat is None else word("strategy.sequence", who=seat_text(seat), play=play)


def joined(items: Sequence[str], last: str) -> str:
    return word(last).join(filter(None, [word("list.comma").join(items[:-1]), *items[-1:]]))
