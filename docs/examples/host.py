"""Hosts a whole match of each game through JSON, for one remote seat and bots."""

import json
import random
import tempfile
from pathlib import Path

import shangyou as sy

REMOTE = 0  # the player's seat
ONE_DECK = [rank + suit for suit in "SHDC" for rank in "23456789TJQKA"] + ["B", "R"]


class Host:
    """All that it knows is in its file, so it can be restarted at any time."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.match: sy.Match = sy.from_dict(json.loads(file.read_text()))

    def answer(self, request: str) -> str:
        """Takes the player's move, if there is one, and plays on to the player's next turn."""
        match, error = self.match, None
        if "move" in (asked := json.loads(request)):
            try:
                match = match.after(asked["move"])
            except sy.Error as refused:
                error = {"code": refused.code, "facts": refused.facts}
        while not match.is_over and match.turn != REMOTE:
            if match.phase == "dealing":
                deck = ONE_DECK * match.game.options.get("decks", 1)
                random.SystemRandom().shuffle(deck)
                match = match.after_deal(deck)
            else:
                match = match.after(match.choice("expert"))
        self.save(match)
        view = match.view(REMOTE).to_dict()
        return json.dumps({"view": view, "payoffs": match.payoffs, "error": error})

    def save(self, match: sy.Match) -> None:
        draft = self.file.with_suffix(".new")
        draft.write_text(json.dumps(match.to_dict()))
        draft.replace(self.file)
        self.match = match


def player(reply: str) -> str:
    """The other end of the connection, which sees only its view."""
    view = sy.from_dict(json.loads(reply)["view"])
    return json.dumps({"move": str(sy.choose(view, "greedy"))})


for start in (
    sy.Match(sy.game("doudizhu", auction="grab")),
    sy.Match(sy.game("tractor"), levels=("A", "A")),
):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "match.json")
        file.write_text(json.dumps(start.to_dict()))
        reply = Host(file).answer("{}")
        while (payoffs := json.loads(reply)["payoffs"]) is None:
            reply = Host(file).answer(player(reply))
        print(f"{start.game.name} is over, with the payoffs {payoffs}")
