"""What is shown in Chinese has the players' own words, and no codes."""

import io
import random
import re

import pytest

import generators
import shangyou as sy
from cli_support import text
from shangyou._app.session import seen_move
from shangyou._catalogue import cards_text, seat_ahead, speaking
from web_support import serving

CODES = re.compile(
    r"号位|[偶奇]数座位|出 不出|\+0\b|[a-z]{3}"
    r"|(?<![A-Za-z])[2-9JQKA]*[TBR][2-9JQKATBR]*(?![A-Za-z])|[2-9JQKA][SHDC]"
)


def assert_no_codes(shown):
    assert not [line for line in shown.splitlines() if CODES.search(line)]


def test_seats_are_named_from_ones_own():
    with speaking("zh"):
        assert [seat_ahead(step, 2) for step in range(2)] == ["我", "对手"]
        assert [seat_ahead(step, 4) for step in range(4)] == ["我", "下家", "对家", "上家"]
        assert all(len({seat_ahead(step, n) for step in range(n)}) == n for n in range(2, 11))


@pytest.mark.parametrize("name", [*generators.CLIMBING, "guandan", "tractor"])
def test_a_move_as_it_is_shown_can_be_typed_back(name):
    rng = random.Random(name)
    for seed in range(12):
        state = generators.any_game(rng, name).deal(seed)
        for _ in range(12):
            if state.is_over:
                break
            move = sy.choose(state.view(state.turn), "random", seed=rng.randrange(99))
            with speaking("zh"):
                shown = cards_text(move)
            assert_no_codes(shown)
            assert state.after(shown) == state.after(move)
            state = state.after(move)


@pytest.mark.parametrize("name", sy.game_names())
def test_the_terminal(name, tmp_path, monkeypatch):
    path = tmp_path / "game.yaml"
    typed = "大王 大王 大王 大王 大王\n出法\n" + "托管\n" * 3 + "提示\n记牌\n" + "托管\n" * 45
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    levels = "--levels 10" if name in ("tractor", "shengji", "guandan") else ""
    shown = text(f"play {name} --seed 3 --seat 1 --bots greedy --lang zh {levels} --save", path)
    assert_no_codes(shown.rpartition("已保存")[0])
    assert "上家" in shown and (
        not levels or "我方打 10、对方打 10" in shown.replace("对方打 10、我方", "我方打 10、对方")
    )
    assert_no_codes(text("review -t 1 --lang zh", path))


def test_a_solution_at_the_terminal():
    assert_no_codes(text("solve doudizhu TTKKR 444J2B --strategy --lang zh"))
    assert_no_codes(text("solve tractor 'AH KH;5H 3S;TH 4C;4H 6H' --trump S --level T --lang zh"))


def strings_in(value, key=""):
    """Those that the page shows as they are."""
    if isinstance(value, dict):
        return [each for key, item in value.items() for each in strings_in(item, key)]
    if isinstance(value, list):
        return [each for item in value for each in strings_in(item, key)]
    shown = "name note remark title facts text result said notices standing why worth judged"
    return [value] if isinstance(value, str) and key in shown.split() else []


@pytest.mark.parametrize("name", sy.game_names())
def test_the_page(name, tmp_path):
    with serving(tmp_path) as api:
        game = api.post("games?lang=zh", game=name, bots="greedy", seed=3, seat=1)
        path = f"games/{game['id']}"
        shown = strings_in(api.post(f"{path}/advice?lang=zh", time_limit=0.1))
        shown.append(api.refused(f"{path}/moves?lang=zh", move="大王 大王 大王")["message"])
        while game["turn"] is not None:
            move = sy.choose(sy.from_dict(game.pop("view")), "greedy")
            shown += strings_in(game)
            game = api.post(f"{path}/moves?lang=zh", move=str(move))
    shown = "\n".join([*shown, *strings_in(game)])
    assert_no_codes(shown)
    assert name != "tractor" or ("不亮" in shown and "不叫" not in shown)


def test_a_revoke_is_typed_in_chinese():
    state = sy.game("tractor").deal(1)
    lead = state.legal_moves()[0]
    other = next(
        card
        for card in state.hands[(state.turn + 1) % 4]
        if state.order.suit(card) != state.order.suit(next(iter(lead)))
    )
    view = state.view((state.turn + 2) % 4).after(lead)
    assert view.after(seen_move(f"违规 {other}")) == view.after(f"revoke {other}")
