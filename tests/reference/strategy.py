"""A check of a strategy's JSON that knows only the literal rules.

Each family is a class with `moves`, `after`, `value` and `amount`. A move's key is what is
left of its text when the order of its cards is ignored. States are hashable, and have a `turn`.
"""

import copy
from functools import cache
from typing import NamedTuple

from reference import climbing, guandan, shengji


def key_of(text):
    cards, _, reading = text.partition("(")
    return tuple(sorted(cards.split())), reading


class Climbing:
    @staticmethod
    def moves(state):
        return {key_of(move): move for move in state.moves()}

    after = staticmethod(climbing.State.after)

    @staticmethod
    def value(state, seat, objective):
        if objective == "payoff":
            return None if state.turn is not None else state.payoffs()[seat]
        return climbing.outcome(state, seat, objective)

    @staticmethod
    def amount(state, fact, seat, subject):
        if fact == "holds":
            return state.hands[seat].count(subject)
        if fact == "table":
            return (state.by, state.to_beat) == (seat, subject)
        if fact == "locked":
            return state.rules.pass_locks and seat in state.passed
        return state.plays[seat] if fact == "plays" else {"bombs": state.bombs}[fact]


class Shengji:
    @staticmethod
    def moves(state):
        return {key_of(" ".join(move)): move for move in state.moves()}

    after = staticmethod(shengji.State.after)

    @staticmethod
    def value(state, seat, objective):
        if state.turn is not None:
            return None
        payoff = state.payoffs()[seat]
        return {"points": state.points, "payoff": payoff, "win": int(payoff > 0)}[objective]

    @staticmethod
    def amount(state, fact, seat, subject):
        if fact == "holds":
            return state.hands[seat].count(subject)
        if fact == "suit":
            suit = shengji.TRUMP if subject == "trump" else subject
            return len(state.order.in_suit(state.hands[seat], suit))
        if fact == "table":
            at = (seat - state.turn + len(state.trick)) % state.rules.players
            return at < len(state.trick) and state.trick[at] == shengji.cards(subject)
        return {"points": state.points}[fact]


class GuandanState(NamedTuple):
    key: str
    turn: int | None
    deal: guandan.Deal

    @classmethod
    def of(cls, deal):
        return cls(repr(vars(deal)), None if deal.is_over else deal.turn, deal)

    def __hash__(self):
        return hash(self.key)

    def __eq__(self, other):
        return self.key == other.key


class Guandan:
    @staticmethod
    def moves(state):
        deal, found = state.deal, {}
        legal = guandan.moves(deal.hands[deal.turn], deal.level, deal.top)
        for play in legal - {guandan.PASS}:
            same = [other for other in legal if other[0] == play[0]]
            is_unsaid = play == guandan.unsaid(same, deal.level)
            found[play[0], "" if is_unsaid else f"{play[1]}:{play[2]})"] = play
        return found | ({key_of("pass"): guandan.PASS} if deal.top else {})

    @staticmethod
    def after(state, play):
        deal = copy.deepcopy(state.deal)
        deal.play(play)
        return GuandanState.of(deal)

    @staticmethod
    def value(state, seat, objective):
        deal = state.deal
        if not deal.order or (objective == "payoff" and not deal.is_over):
            return None
        won = deal.order[0] % 2 == seat % 2
        return int(won) if objective == "win" else deal.stake * (1 if won else -1)

    @staticmethod
    def amount(state, fact, seat, subject):
        deal = state.deal
        if fact == "holds":
            return deal.hands[seat].count(subject)
        if fact == "table":
            cards, reading = key_of(subject)
            said = reading in ("", f"{deal.top[1]}:{deal.top[2]})") if deal.top else False
            return deal.by == seat and said and deal.top[0] == cards
        return {"first": deal.order[:1] == [seat]}[fact]


def check(family, start, data, seats, is_good):
    """Asserts that every game in which `seats` follow the data ends in a value that `is_good`.

    Returns the number of decisions.
    """
    decisions = set()

    @cache
    def holds_whatever_follows(state):
        if (value := family.value(state, data["seat"], data["objective"])) is not None:
            return is_good(value)
        return all(
            holds_whatever_follows(family.after(state, move))
            for move in family.moves(state).values()
        )

    @cache
    def branches_of(node):
        found = {}
        for branch in [] if node == "kept" else data["nodes"][node]:
            for defence in branch["after"]:
                made = (each.partition(":") for each in defence.split(";") if each)
                found.setdefault(
                    tuple((int(seat), key_of(text)) for seat, _, text in made), []
                ).append(branch)
        return found

    def fits(branch, state):
        return branch["seat"] == state.turn and all(
            (family.amount(state, it["fact"], it["seat"], it["subject"]) >= it["number"])
            == it["is_true"]
            for it in branch.get("if", ())
        )

    @cache
    def follow(state, node, defence):
        if (value := family.value(state, data["seat"], data["objective"])) is not None:
            assert is_good(value), (state, node, defence)
        elif state.turn not in seats:
            for key, move in family.moves(state).items():
                follow(family.after(state, move), node, (*defence, (state.turn, key)))
        elif branch := next(
            (it for it in branches_of(node).get(defence, ()) if fits(it, state)), None
        ):
            decisions.add(state)
            follow(
                family.after(state, family.moves(state)[key_of(branch["play"])]), branch["then"], ()
            )
        else:
            assert holds_whatever_follows(state), (state, node, defence)

    follow(start, data["start"], ())
    return len(decisions)
