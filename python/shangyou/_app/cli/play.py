"""`shangyou play`."""

import os
import re
import secrets
import shlex
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import cast

import click

import shangyou as sy
from shangyou._app.cli import output, report, screen
from shangyou._app.cli.games import GameChoice, game_flags
from shangyou._app.cli.sitting import Sitting, new_file
from shangyou._catalogue import language, name_of, sit_at
from shangyou._games import description_of
from shangyou._pictures.phrases import BOT, PERSON, bot_name
from shangyou._stored.files import RECORD, check_writable

_HINTS = 5
_HINT_SECONDS = 1.0


@click.command()
@click.argument("game", required=False)
@click.option("--seat", type=int, metavar="SEAT", help="Your seat.  [default: 0]")
@click.option(
    "--bots",
    metavar="POLICY",
    help="From level:1, the weakest, to level:8; or any policy.  [default: search, as level:8]",
)
@click.option("--seed", type=int, metavar="N", help="Fixes the deal.  [default: a new one]")
@click.option(
    "--match/--round",
    "whole",
    default=None,
    help="A whole match, or one deal from its first lead.  [default: a match if it has levels]",
)
@click.option("--deals", type=int, metavar="N", help="A match of so many deals of a climbing game.")
@click.option(
    "--levels",
    metavar="LEVEL[,LEVEL]",
    help="Where a match of Sheng Ji or Guandan starts, for both sides or for each.  [default: 2]",
)
@click.option("--name", metavar="TEXT", help="Your name in the record.")
@click.option("--save", metavar="FILE", help="Keep the game here.  [default: GAME-N.yaml]")
@click.option(
    "--resume", type=click.Path(exists=True, dir_okay=False), help="Go on with a saved game."
)
@game_flags
@output.lang_flag
def play(
    choice: GameChoice,
    seat: int | None,
    bots: str | None,
    seed: int | None,
    whole: bool | None,
    deals: int | None,
    levels: str | None,
    name: str | None,
    save: str | None,
    resume: str | None,
) -> None:
    """Play against bots. The game is saved as it goes.

    \b
    shangyou play doudizhu --match
    shangyou play zhengshangyou --deals 6 -o tribute=true -o wild=B,R
    shangyou play tractor --bots level:3 --levels 10
    shangyou play --resume tractor-1.yaml
    """
    if resume is None:
        record = _deal(choice.build(), seed, whole, deals, levels)
    elif choice.name or choice.settings or {whole, deals, levels, seed, choice.players} != {None}:
        raise sy.Error("--resume takes the game, its rules and the deal from the file")
    else:
        output.check_distinct({"the record": resume})
        record = sy.load_record(resume)
    rules = record.start.game

    # A record's names say which seats were bots and how they played, which is all a resume needs.
    policies = [BOT.fullmatch(player) for player in record.names]
    ours = len(policies) == rules.players and policies.count(None) == 1
    if ours:
        person = policies.index(None)
        seat = person if seat is None else seat
        name = name or record.names[person]
        bots = bots or next(found[1] for found in policies if found)
    seat, name, bots = seat or 0, name or PERSON, bots or "search"
    if seat not in range(rules.players):
        raise sy.Error(f"--seat must be from 0 to {rules.players - 1}, not {seat}")
    if BOT.fullmatch(name):
        raise sy.Error(f"{name!r} is how a record names a bot; choose another --name")
    # This refuses an unknown policy before any card is seen, and reads its weights once.
    bots = cast(str, sy.simulate(rules, 0, bots).policies[0])

    if ours and resume is not None and save in (None, resume):
        path = Path(resume)
        check_writable(path, RECORD)
    else:  # a record from elsewhere stays as it is
        path = _free_name(Path(), rules) if save is None else Path(save)
        path = new_file(str(path))
    names = tuple(name if other == seat else bot_name(bots) for other in range(rules.players))
    session = _AgainstBots(replace(record, names=names), seat, bots, path)
    title = rules.name if language.get() == "en" else name_of("game", rules.name)
    output.tell(
        "play.welcome", seat=seat, game=title, bots=output.printable(name_of("policy", bots))
    )
    sit_at(seat, rules.sides)
    session.run()


def _deal(
    game: sy.Game, seed: int | None, whole: bool | None, deals: int | None, levels: str | None
) -> sy.Record:
    if whole is None:
        whole = description_of(game).has_levels or {deals, levels} != {None}
    seed = secrets.randbits(63) if seed is None else seed
    if not whole and {deals, levels} != {None}:
        raise sy.Error("--round is one deal, so it takes no --deals or --levels")
    if not whole:
        return sy.Record(game.deal(seed))
    starts = None if levels is None else re.split("[,，]", levels)
    starts = 2 * starts if starts and len(starts) == 1 else starts
    # The screen shows no turns, so the record need not have every seat's pass for each card.
    return sy.Record(sy.Match(game, seed, open_bidding=False, deals=deals, levels=starts))


def _free_name(folder: Path, game: sy.Game) -> Path:
    paths = (folder / f"{game.name}-{number}.yaml" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


class _AgainstBots(Sitting):
    path: Path

    def __init__(self, record: sy.Record, seat: int, policy: str, path: Path) -> None:
        super().__init__(record, seat, {seat}, policy, path)
        self._is_dealt = isinstance(record.start, sy.Match)
        self.record.save(path)  # claims the name, before a second game in this folder can

    def show(self) -> None:
        screen.show(self.now, self.seat)

    def show_result(self) -> None:
        screen.show_result(self.now, self.seat)

    def choose(self) -> sy.Move:
        """A match has a seed of its own for this, as in a simulation."""
        return self.now.choice(self.policy) if self._is_dealt else super().choose()

    def hint(self) -> None:
        report.write_advice(sy.advise(self.now.view(self.seat), time_limit=_HINT_SECONDS), _HINTS)

    def leave(self) -> None:
        try:
            self.record.save(self.path)
        except (sy.Error, OSError) as error:
            self.path = _free_name(Path(tempfile.mkdtemp(prefix="shangyou-")), self.now.game)
            self.record.save(self.path)
            output.tell("play.saved_elsewhere", problem=output.problem(error))
        file = output.printable(shlex.quote(str(self.path)))
        output.tell("play.saved_over" if self.finished else "play.saved", file=file)
