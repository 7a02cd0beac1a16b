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
from shangyou._cli import output
from shangyou._cli import play_screen as screen
from shangyou._cli.families import family_of

_LISTED = 60
_SYNONYMS = {
    "?": "help",
    "exit": "quit",
    "帮助": "help",
    "提示": "hint",
    "悔棋": "undo",
    "保存": "save",
    "退出": "quit",
}
_HELP = """\
Type the cards to play, such as 3 3 or 5H 5H, or pass. Or type:
  hint         the best moves
  auto         have this move made for you
  moves        the legal moves
  played       the cards that have gone
  show         the table again
  undo         take back your last move
  save [FILE]  write the game to a file
  quit         stop, as Ctrl-C and Ctrl-D do"""


def new_file(name: str) -> Path:
    """A place to save that costs the user no other file."""
    path = Path(os.path.expanduser(name))
    if not name.isprintable():
        raise sy.Error(f"cannot save to {name!r}, which has a control character")
    if os.path.lexists(path):
        raise sy.Error(f"{name!r} already exists; choose another name")
    output.check_writable(path)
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
        output.say("Type help for the commands.", style="dim")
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
        if not self._shown:
            self.keep()
            output.write()
            (self.show_result if self.finished else self.show)()
            self._shown = True
        line = _read(f"{self._task()}> ")
        word, *rest = line.split(maxsplit=1) or [""]
        word = unicodedata.normalize("NFKC", word).casefold()
        word = _SYNONYMS.get(word, word)
        if word == "quit" or (self.finished and not line):
            return False
        try:
            self._answer(line, word, "".join(rest))
        except BrokenPipeError:
            raise
        except (sy.Error, OSError) as error:
            output.say(f"Try again: {output.printable(str(error))}", style="red")
        return True

    @property
    def _bidding(self) -> bool:
        now = self.now
        return isinstance(now, sy.Match) and now.state is None and now.is_legal("pass")

    def _task(self) -> str:
        now, state = self.now, self.state
        if self.finished:
            return "undo, or Enter to leave"
        if state is not None:
            return f"seat {now.turn} to {'lead' if state.by is None else 'play'}"
        if isinstance(now, sy.Match) and now.phase == "burying":
            return f"bury {output.counted(now.game.options['kitty'], 'card')}"
        bids = self.family.moves_text(bid for bid in now.legal_moves() if bid.pattern != "pass")
        return f"bid {bids}, or Enter to pass" if self._bidding else f"name trump with {bids}"

    def _answer(self, line: str, word: str, rest: str) -> None:
        commands: dict[str, Callable[[], object]] = {
            "help": lambda: output.write(_HELP),
            "undo": self._undo,
            "played": self._list_played,
        }
        in_play: dict[str, Callable[[], object]] = {
            "hint": self.hint,
            "auto": lambda: self.play(self.choose()),
            "moves": self._list_moves,
            "show": self.show,
        }
        if word == "save":
            self._save_as(rest)
        elif word in commands | in_play and rest:
            raise sy.Error(f"type {word} by itself")
        elif word in commands:
            commands[word]()
        elif self.finished:
            raise sy.Error("the game is over")
        elif word in in_play:
            in_play[word]()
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
        positions = [self._opened.start, *(after for _, after in self._history)]
        mine = [at for at, position in enumerate(positions[:-1]) if position.turn in self._typed]
        if not mine:
            raise sy.Error("you have no move to take back")
        output.say(
            "Took back ",
            self.family.cards(move) if len(move := self._history[mine[-1]][0]) else str(move),
            ".",
        )
        del self._history[mine[-1] :]
        self._revokes = tuple(at for at in self._revokes if at < mine[-1])
        self._shown = False

    def _list_moves(self) -> None:
        now, state = self.now, self.state
        source = now if state is None else self.known(state)
        legal: Iterator[sy.Move] = source.iter_moves()
        listed = list(islice(legal, _LISTED + 1))
        more = f" ... (the first {_LISTED})" * (len(listed) > _LISTED)
        output.say(self.family.moves_text(listed[:_LISTED]), more)

    def known(self, state: sy.State) -> sy.State | sy.View:
        """What the person may know. A state's list of throws would give other hands away."""
        return state.view(state.turn or 0)

    def _list_played(self) -> None:
        state = self.state
        output.say(
            "Played: ", self.family.hand(state.played) if state and state.played else "nothing"
        )

    def save(self, path: Path) -> None:
        self.record.save(path)

    def _save_as(self, name: str) -> None:
        path = self.path if not name or Path(name) == self.path else new_file(name)
        if path is None:
            raise sy.Error("name a file, as in: save puzzle.yaml")
        self.save(path)
        self.path = path
        output.say(f"Saved to {output.printable(str(path))}, which follows the game from now on.")

    def keep(self) -> None:
        """Bring the file up to date, so that a closed terminal loses nothing either."""
        if self.path is None:
            return
        try:
            self.save(self.path)
        except (sy.Error, OSError) as error:
            problem = output.printable(str(error))
            output.say(f"Not saved: {problem}. Type save FILE to save elsewhere.", style="red")
