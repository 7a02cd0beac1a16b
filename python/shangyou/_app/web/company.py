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

    def take_agreed(self) -> Asking | None:
        """The wish, once everyone who is there has agreed to it."""
        if self.asking is None or not self.present <= {*self.asking.agreed}:
            return None
        agreed, self.asking = self.asking, None
        return agreed

    def note_change(self) -> None:
        """What was asked or allowed was for the game as it stood."""
        self.asking, self.refused, self.may_hint = None, None, False
