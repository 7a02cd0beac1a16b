"""The people who share a table: their keys, and what they must agree on."""

import secrets
from hmac import compare_digest
from typing import Literal

from pydantic import Field

from shangyou._app.web.bodies import Body, Seat
from shangyou._app.web.replies import Refusal

Wish = Literal["hint", "undo", "next", "again"]


class Person(Body):
    seat: Seat
    secret: str
    joined: bool = False
    away: bool = False  # a bot plays the seat meanwhile
    waives: bool = False  # its say on hints and undo, as only the person can choose to


class Asking(Body):
    wish: Wish
    seat: Seat
    agreed: list[Seat]


class Company(Body):
    """It has no people if one person plays alone. The first is the host."""

    people: list[Person] = Field(default_factory=list)
    asking: Asking | None = None
    refused: Asking | None = None  # the latest wish, until the game goes on
    may_hint: bool = False  # for the move that is now to be made

    @classmethod
    def of(cls, host: int, guests: list[int]) -> "Company":
        seats = [host, *sorted({*guests} - {host})]
        people = [Person(seat=at, secret=secrets.token_hex(16), joined=at == host) for at in seats]
        return cls(people=people if len(people) > 1 else [])

    @property
    def present(self) -> set[int]:
        return {person.seat for person in self.people if not person.away}

    def holder_of(self, secret: str) -> Person | None:
        offered = secret.encode(errors="replace")
        return next((it for it in self.people if compare_digest(it.secret.encode(), offered)), None)

    def at(self, seat: int) -> Person:
        for person in self.people:
            if person.seat == seat:
                return person
        raise Refusal(403, "not_your_seat")

    def invitations(self, viewer: int) -> list[Person]:
        """Those whose links the viewer may see. The host sees a guest's until it is used."""
        is_host = bool(self.people) and viewer == self.people[0].seat
        return [it for it in self.people if it.seat == viewer or (is_host and not it.joined)]

    def ask(self, wish: Wish, seat: int) -> None:
        """To ask for the same new deal as another is to agree."""
        if self.asking and self.asking.wish == wish and wish in ("next", "again"):
            self.answer(seat, agrees=True)
        else:
            self.asking, self.refused = Asking(wish=wish, seat=seat, agreed=[seat]), None

    def answer(self, seat: int, agrees: bool) -> None:
        if self.asking is None:
            raise Refusal(409, "nothing_asked")
        if agrees:
            self.asking.agreed = sorted({*self.asking.agreed, seat})
        else:
            self.asking, self.refused = None, self.asking

    def awaited(self) -> list[int]:
        """To hand a seat to a bot lets the game go on, but is no way round its person's refusal."""
        if self.asking is None:
            return []
        is_deal = self.asking.wish in ("next", "again")
        voters = (it.seat for it in self.people if not (it.away if is_deal else it.waives))
        return [seat for seat in voters if seat not in self.asking.agreed]

    def join(self, seat: int) -> None:
        """The host has seen the invitation, so the seat gets a secret that only it knows."""
        if not (person := self.at(seat)).joined:
            person.joined, person.secret = True, secrets.token_hex(16)

    def set_away(self, seat: int, away: bool, by: int) -> None:
        person = self.at(seat)
        person.away, person.waives = (
            away,
            away and (person.waives or by == seat or not person.joined),
        )
        if away and self.asking and self.asking.seat == seat:
            self.asking = None

    def take_agreed(self) -> Asking | None:
        """The wish, once nobody's answer is awaited."""
        if self.asking is None or self.awaited():
            return None
        agreed, self.asking = self.asking, None
        return agreed

    def note_change(self) -> None:
        """What was asked or allowed was for the game as it stood."""
        self.asking, self.refused, self.may_hint = None, None, False
