"""The engine's facts about a position, in words."""

from typing import NamedTuple

from shangyou._catalogue import cards_text, name_of, word


class Condition(NamedTuple):
    """That there is at least `number` of a subject, or else that there is not.

    The `fact` is "holds" for copies of a card, "suit" for cards of a suit, or "beats" for being
    able to beat a play. Strategies add "table", "locked", "first", "plays", "bombs" and "points".
    """

    fact: str
    seat: int  # or -1 for any opponent
    subject: str
    number: int
    is_true: bool


def condition_text(condition: Condition, who: str) -> str:
    """`who` names its seat."""
    fact, seat, subject, number, is_true = condition
    if seat < 0:
        who, is_true = word("fact.opponent" if is_true else "fact.no_opponent"), True
    if fact == "holds":
        subject = (" " * (len(subject) > 1)).join([subject] * number)
    facts = {"who": who, "cards": cards_text(subject), "suit": name_of("suit", subject)}
    return word(f"fact.{fact}" + ".not" * (not is_true), count=number, **facts)
