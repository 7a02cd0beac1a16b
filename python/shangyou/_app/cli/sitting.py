"""The conversation at the terminal: the prompt, its commands, and saving."""

import io
import os
import sys
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import shangyou as sy
from shangyou._app.cli import output, screen
from shangyou._app.cli.report import moves_text
from shangyou._app.session import BotSession
from shangyou._catalogue import cards_text, word
from shangyou._games import description_of
from shangyou._stored.files import RECORD, check_writable

_LISTED = 60
_SYNONYMS = {
    "?": "help",
    "exit": "quit",
    "帮助": "help",
    "提示": "hint",
    "托管": "auto",
    "出法": "moves",
    "记牌": "played",
    "牌桌": "show",
    "悔牌": "undo",
    "悔棋": "undo",
    "保存": "save",
    "退出": "quit",
}


def new_file(name: str) -> Path:
    """A place to save that costs the user no other file."""
    path = Path(os.path.expanduser(name))
    if not name.isprintable():
        raise sy.Error(f"cannot save to {name!r}, which has a control character")
    if os.path.lexists(path):
        raise sy.Error(word("play.exists", name=repr(name)))
    check_writable(path, RECORD)
    return path


def _read(prompt: str) -> str:
    line = input(prompt)
    if not sys.stdin.isatty():
        output.write(output.printable(line))  # as a terminal would have echoed it
    return line.strip()


class Sitting(BotSession, ABC):
    """The person is at `seat`, and types the moves of `people`."""

    def __init__(
        self, record: sy.Record, seat: int, people: Container[int], policy: str, path: Path | None
    ) -> None:
        super().__init__(record, people, policy)
        self.seat, self.path = seat, path
        self._shown = False

    @abstractmethod
    def show(self) -> None:
        """Draw the table for the person, who is to move."""

    @abstractmethod
    def show_result(self) -> None: ...

    @abstractmethod
    def hint(self) -> None: ...

    @abstractmethod
    def leave(self) -> None:
        """Say how to come back to this game."""

    @property
    def finished(self) -> bool:
        return self.now.is_over

    def run(self) -> None:
        sys.stdin = sys.stdin or io.StringIO()  # a closed input is one that has ended
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 (gives input() its editing keys)
        output.tell("play.type_help", "dim")
        try:
            while self._turn():
                pass
        except (EOFError, KeyboardInterrupt) as stop:
            output.write()
            if isinstance(stop, KeyboardInterrupt):
                raise
        finally:
            self.leave()

    def _turn(self) -> bool:
        """Make a move or answer a line. False once the person has left."""
        if self.now.phase == "dealing":
            raise sy.Error(
                "this match has used the decks that it was given, and has no seed for more"
            )
        if not self.finished and self.play_unasked():
            return True
        if not self._shown:
            self.keep()
            output.write()
            (self.show_result if self.finished else self.show)()
            self._shown = True
        line = _read(f"{self._task()}> ")
        command, *rest = line.split(maxsplit=1) or [""]
        command = unicodedata.normalize("NFKC", command).casefold()
        command = _SYNONYMS.get(command, command)
        if command == "quit" or (self.finished and not line):
            return False
        try:
            self._answer(line, command, "".join(rest))
        except BrokenPipeError:
            raise
        except (sy.Error, OSError) as error:
            output.tell("play.try_again", "red", message=output.problem(error))
        return True

    @property
    def _bidding(self) -> bool:
        return self.now.state is None and self.now.is_legal("pass")

    def _task(self) -> str:
        now, state = self.now, self.now.state
        if self.finished:
            return word("play.ask_leave")
        if state is not None:
            return word("play.ask_lead" if state.by is None else "play.ask_play", seat=now.turn)
        if now.phase in ("paying", "returning"):
            return word(f"play.ask_{now.phase}")
        if now.phase == "burying":
            return word("play.ask_bury", cards=word("cards", count=description_of(now.game).kitty))
        bids = moves_text(now.game, (bid for bid in now.legal_moves() if bid.pattern != "pass"))
        asked = "naming" if now.phase == "naming" else "bid"
        return word(f"play.ask_{asked if self._bidding else 'name'}", bids=bids)

    def _answer(self, line: str, command: str, rest: str) -> None:
        commands: dict[str, Callable[[], object]] = {
            "help": lambda: output.write(word("play.help")),
            "undo": self._take_back,
            "played": self._list_played,
        }
        in_play: dict[str, Callable[[], object]] = {
            "hint": self.hint,
            "auto": lambda: self.play(self.choose()),
            "moves": self._list_moves,
            "show": self.show,
        }
        if command == "save":
            self._save_as(rest)
        elif command in commands | in_play and rest:
            raise sy.Error(word("play.by_itself", command=command))
        elif command in commands:
            commands[command]()
        elif self.finished:
            raise sy.Error(word("play.over"))
        elif command in in_play:
            in_play[command]()
        elif line or self._bidding:
            self.play(line or "pass")

    def play(self, move: Any) -> None:
        super().play(move)
        self._shown = False
        screen.tell_events(self.now, self.seat)
        if self.stages[-2].turn in self.people:
            self.keep()

    def _take_back(self) -> None:
        if (move := self.undo()) is None:
            raise sy.Error(word("play.nothing_to_undo"))
        self._shown = False
        output.tell("play.took_back", move=screen.coloured(move) or cards_text(move))

    def _list_moves(self) -> None:
        legal: Iterator[sy.Move] = self.known().iter_moves()
        listed = list(islice(legal, _LISTED + 1))
        more = word("play.first_moves", moves=_LISTED) * (len(listed) > _LISTED)
        output.say(moves_text(self.now.game, listed[:_LISTED]), more)

    def known(self) -> sy.State | sy.View | sy.OpeningView:
        """What the person may know. A state's list of throws would give other hands away."""
        return self.now.view(self.seat)

    def _list_played(self) -> None:
        now = self.now
        state = now.last_round if now.is_over else now.state
        played = screen.hand_text(state.played) if state and state.played else word("play.nothing")
        output.tell("play.played", cards=played)

    def _save_as(self, name: str) -> None:
        path = self.path if not name or Path(name) == self.path else new_file(name)
        if path is None:
            raise sy.Error(word("play.name_a_file"))
        self.record.save(path)
        self.path = path
        output.tell("play.saved_as", path=output.printable(str(path)))

    def keep(self) -> None:
        """Bring the file up to date, so that a closed terminal loses nothing either."""
        if self.path is None:
            return
        try:
            self.record.save(self.path)
        except (sy.Error, OSError) as error:
            output.tell("play.not_saved", "red", problem=output.problem(error))
