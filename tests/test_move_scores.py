"""The network's opinion of each move."""

import pickle
import random

import pytest

import generators
import shangyou as sy
from weights_format import noisy_weights

DOU_DIZHU, TRACTOR = sy.game("doudizhu"), sy.game("tractor")


def views_of(record, step):
    for made, state in list(enumerate(record.states()[:-1]))[::step]:
        yield record.view(state.turn, made)


@pytest.mark.parametrize("name", [*generators.CLIMBING, "tractor"])
def test_each_legal_move_has_a_chance_and_the_best_comes_first(name):
    rng = random.Random(name)
    for index in range(6):
        game = generators.any_game(rng, name)
        for view in views_of(sy.replay(game, index, "greedy"), 11):
            scores = sy.move_scores(view)
            chances = list(scores.values())
            assert sum(chances) == pytest.approx(1) and min(chances) >= 0
            assert chances == sorted(chances, reverse=True)
            assert all(map(view.is_legal, scores))
            assert view.count_moves() > 1000 or set(scores) >= set(view.legal_moves())


@pytest.mark.parametrize("name", sy.game_names())
def test_early_in_a_deal_the_expert_plays_the_best(name):
    record = sy.replay(sy.game(name), 1, "expert")
    for view, move in zip(views_of(record, 1), record.moves[:8], strict=False):
        assert next(iter(sy.move_scores(view))) == move


def test_text_will_do_as_a_key():
    climbing = sy.move_scores(DOU_DIZHU.position(["33TK", "45", "67"]).view(0))
    shengji = sy.move_scores(TRACTOR.position(["KH 3C", "AH 4C", "3H 6C", "4H 8C"]).view(0))
    for scores, typed, text in [(climbing, "10", "T"), (shengji, "kh", "KH")]:
        chance = next(chance for move, chance in scores.items() if str(move) == text)
        for same in (scores, scores.copy(), pickle.loads(pickle.dumps(scores))):
            assert same == scores and same[typed] == chance
        assert "pass" not in scores
        with pytest.raises(sy.NotationError):
            scores["?"]


def test_among_very_many_moves_only_the_networks_are_listed():
    hands = [" ".join(f"{rank}{suit} " * 2 for rank in "3456789TJQKA") for suit in "SHDC"]
    state = TRACTOR.position(hands, trump="S").after("3S 3S 4S 4S 5S 5S 6S 6S")
    scores = sy.move_scores(state.view(1))
    assert len(scores) < 1000 < state.count_moves()
    assert all(map(state.is_legal, scores))


def test_a_file_gives_its_own_scores(tmp_path):
    path, view = tmp_path / "ours.net", DOU_DIZHU.deal(0).view(0)
    path.write_bytes(noisy_weights("doudizhu"))
    scores = sy.move_scores(view, f"expert:{path}")
    assert scores != sy.move_scores(view)
    assert next(iter(scores)) == sy.choose(view, f"expert:{path}")


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda state: sy.move_scores(state), TypeError, "expected a view"),
        (lambda state: sy.move_scores(sy.Match(DOU_DIZHU, 0).view(0)), TypeError, "of the play"),
        (lambda state: sy.move_scores(state.view(1)), sy.Error, "the turn of seat 0"),
        (lambda state: sy.move_scores(state.after("3").view(1)), sy.Error, "game is over"),
        (lambda state: sy.move_scores(state.view(0), "search"), sy.Error, "expert or expert:FILE"),
        (lambda state: sy.move_scores(state.view(0), sy.choose), TypeError, "a policy's name"),
    ],
)
def test_bad_requests_are_refused(call, kind, message):
    with pytest.raises(kind, match=message):
        call(DOU_DIZHU.position(["3", "4", "5"]))
