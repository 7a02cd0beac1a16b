"""Asking for a picture or a page. What draws them is built on the package, so it loads late."""

from collections.abc import Iterable
from typing import TypeAlias, get_args

from shangyou._catalogue import seated, speaking
from shangyou._core import Match
from shangyou._errors import bad_argument
from shangyou._games import Hand, Move, State, View, checked_names, require
from shangyou._solving.review import Review
from shangyou._solving.solve import Solution
from shangyou._stored.files import PAGE, PICTURES, FilePath, replacing

_Drawable: TypeAlias = Hand | Move | State | View | Match


def to_svg(
    subject: _Drawable, path: FilePath | None = None, *, names: Iterable[str] = (), lang: str = "en"
) -> str:
    """A picture of some cards or a table, which is also saved if there is a path.

    Its words are in `lang`: "en" or "zh".
    """
    from shangyou._pictures import scene, svg
    from shangyou._pictures.phrases import seat_names

    require(subject, _Drawable, "a hand, move, state, view or match")
    require(lang, str, "a language as text")
    with speaking(lang):
        if isinstance(subject, Hand | Move):
            if names:
                raise bad_argument("names go with a table, not with a hand or a move", "names")
            return _saved(svg.loose(subject), path, PICTURES["svg"])
        players = subject.game.players
        with seated(getattr(subject, "seat", 0), subject.game.sides):
            seats = seat_names(players, checked_names(names, players))
            return _saved(svg.still(scene.table(subject, seats)), path, PICTURES["svg"])


def to_html(
    subject: Solution | Review, path: FilePath | None = None, *, names: Iterable[str] = ()
) -> str:
    """A page that steps through a solution or a review, which is also saved if there is a path."""
    from shangyou._pictures import stories

    require(subject, Solution | Review, "a solution or a review")
    if isinstance(subject, Review):
        seats = checked_names(names, subject.record.start.game.players) or subject.record.names
        return _saved(stories.review_page(subject, seats), path, PAGE)
    seats = checked_names(names, subject.state.game.players)
    return _saved(stories.solution_page(subject, subject._solver_in_use(), seats), path, PAGE)


def _saved(text: str, path: FilePath | None, kind: str) -> str:
    if path is not None:
        with replacing(path, kind) as file:
            file.write(text.encode())
    return text


# Notebooks look for this method.
for _kind in get_args(_Drawable):
    _kind._repr_svg_ = to_svg
