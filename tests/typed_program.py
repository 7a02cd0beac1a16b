"""What a type checker must infer. typecheck_docs.py checks this file, and nothing runs it."""

from typing_extensions import assert_type

import shangyou as sy


def a_name_gives_the_concrete_types(name: str) -> None:
    assert_type(sy.game("doudizhu").leads("33344"), list[sy.ClimbingMove])
    assert_type(sy.game("tractor").position(["AH"] * 4, trump="S"), sy.ShengjiState)
    assert_type(sy.game("puke", players=3).deal(1).view(0), sy.ClimbingView)
    assert_type(sy.game(name), sy.Game)
    sy.game("tractor").leads("AH")  # type: ignore[attr-defined]


def the_unions_serve_any_game(state: sy.State) -> sy.Move:
    if isinstance(state, sy.ShengjiState):
        assert_type(state.last_trick, sy.Trick | None)
    return sy.choose(state.view(state.turn), "greedy")


def a_record_knows_its_start(game: sy.ShengjiGame, record: sy.Record) -> None:
    assert_type(sy.Record(sy.Match(game, 1)).states(), list[sy.Match])
    assert_type(sy.replay(game, 0).start, sy.State)
    assert_type(record.start, sy.State | sy.Match)
