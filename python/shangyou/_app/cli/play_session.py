"""The conversation at a table: whose turn it is, what was typed, and taking moves back."""

import io
import os
import sys
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import shangyou as sy
from shangyou._app.cli import output
from shangyou._app.cli import play_screen as screen
from shangyou._app.cli.families import family_of
from shangyou._catalogue import word
from shangyou._pictures.bidding import needs_no_asking
from shangyou._pictures.phrases import move_word
from shangyou._stored.files import check_writable
from shangyou._stored.kinds import RECORD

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


class Session(ABC):
    """A game in which a person types the moves of some seats, and the program makes the rest."""

    def __init__(self, record: sy.Record, typed: Container[int], path: Path | None) -> None:
        self.path = path
        self.family = family_of(record.start.game)
        self._opened = record
        self._typed = typed
        # One list, so that Ctrl-C cannot part a move from its result.
        self._history: list[tuple[sy.Move, sy.State | sy.Match]] = list(
            zip(record.moves, record.states()[1:], strict=True)
        )
        self._revokes = record.revokes
        self._shown = False

    @abstractmethod
    def show(self) -> None:
        """Draw the table for the person, who is to move."""

    @abstractmethod
    def show_result(self) -> None: ...

    @abstractmethod
    def hint(self) -> None: ...

    @abstractmethod
    def choose(self) -> sy.Move:
        """The program's move for the seat to move."""

    @abstractmethod
    def leave(self) -> None:
        """Say how to come back to this game."""

    @property
    def now(self) -> sy.State | sy.Match:
        return self._history[-1][1] if self._history else self._opened.start

    @property
    def _stages(self) -> list[sy.State | sy.Match]:
        return [self._opened.start, *(after for _, after in self._history)]

    @property
    def moves(self) -> tuple[sy.Move, ...]:
        return tuple(move for move, _ in self._history)

    @property
    def record(self) -> sy.Record:
        return sy.Record(self._opened.start, self.moves, self._opened.names, self._revokes)

    @property
    def finished(self) -> bool:
        return self.now.is_over

    @property
    def state(self) -> sy.State | None:
        """The position, unless a match is between rounds of play."""
        now = self.now
        return now.state if isinstance(now, sy.Match) else now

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
        if not self.finished and self.now.turn is None:
            raise sy.Error(
                "this match has used the decks that it was given, and has no seed for more"
            )
        if not self.finished and self.now.turn not in self._typed:
            self.play(self.choose())
            return True
        if self._bidding and needs_no_asking(self._stages):
            self.play("pass")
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
        now = self.now
        return isinstance(now, sy.Match) and now.state is None and now.is_legal("pass")

    def _task(self) -> str:
        now, state = self.now, self.state
        if self.finished:
            return word("play.ask_leave")
        if state is not None:
            return word("play.ask_lead" if state.by is None else "play.ask_play", seat=now.turn)
        if isinstance(now, sy.Match) and now.phase == "burying":
            return word("play.ask_bury", cards=word("cards", count=now.game.options["kitty"]))
        bids = self.family.moves_text(bid for bid in now.legal_moves() if bid.pattern != "pass")
        return word("play.ask_bid" if self._bidding else "play.ask_name", bids=bids)

    def _answer(self, line: str, command: str, rest: str) -> None:
        commands: dict[str, Callable[[], object]] = {
            "help": lambda: output.write(word("play.help")),
            "undo": self._undo,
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

    def play(self, given: str | sy.Move) -> None:
        before = self.now
        after = before.after(given)
        move = (after if isinstance(after, sy.Match) else sy.Record(before, [given])).moves[-1]
        self._history.append((move, after))
        self._shown = False
        screen.tell_move(before, move, after)
        if before.turn in self._typed:
            self.keep()

    def _undo(self) -> None:
        stages = self._stages
        mine = [
            at
            for at, position in enumerate(stages[:-1])
            if position.turn in self._typed and not needs_no_asking(stages[: at + 1])
        ]
        if not mine:
            raise sy.Error(word("play.nothing_to_undo"))
        move = self._history[mine[-1]][0]
        output.tell(
            "play.took_back", move=self.family.cards(move) if len(move) else move_word(move)
        )
        del self._history[mine[-1] :]
        self._revokes = tuple(at for at in self._revokes if at < mine[-1])
        self._shown = False

    def _list_moves(self) -> None:
        now, state = self.now, self.state
        source = now if state is None else self.known(state)
        legal: Iterator[sy.Move] = source.iter_moves()
        listed = list(islice(legal, _LISTED + 1))
        more = word("play.first_moves", moves=_LISTED) * (len(listed) > _LISTED)
        output.say(self.family.moves_text(listed[:_LISTED]), more)

    def known(self, state: sy.State) -> sy.State | sy.View:
        """What the person may know. A state's list of throws would give other hands away."""
        return state.view(state.turn or 0)

    def _list_played(self) -> None:
        state = self.state
        played = self.family.hand(state.played) if state and state.played else word("play.nothing")
        output.tell("play.played", cards=played)

    def save(self, path: Path) -> None:
        self.record.save(path)

    def _save_as(self, name: str) -> None:
        path = self.path if not name or Path(name) == self.path else new_file(name)
        if path is None:
            raise sy.Error(word("play.name_a_file"))
        self.save(path)
        self.path = path
        output.tell("play.saved_as", path=output.printable(str(path)))

    def keep(self) -> None:
        """Bring the file up to date, so that a closed terminal loses nothing either."""
        if self.path is None:
            return
        try:
            self.save(self.path)
        except (sy.Error, OSError) as error:
            output.tell("play.not_saved", "red", problem=output.problem(error))
