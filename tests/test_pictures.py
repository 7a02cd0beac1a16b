"""Pictures show the right cards and no others, pages step through play, and names stay text."""

import json
import random
import re
import subprocess
from collections import Counter
from html import unescape
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

import shangyou as sy
from cli_support import refusal, text
from web_support import chromium_path

ROOT = Path(__file__).resolve().parent.parent
GAMES = sy.game_names()
NAMES = ["</script></svg><b id='x'>&amp;", '"><img src=x> 小明\x00\ud800']
PUZZLE = sy.game("doudizhu", players=2).position(["KK5543", "225543"])


def faces(node):
    return [use.get("href").split("-")[1] for use in node.iterfind(".//{*}use")]


def rows(svg):
    return [faces(row) for row in ElementTree.fromstring(svg).iterfind("{*}g[@class='cards']")]


def some_states(name):
    state, choose, states = sy.game(name).deal(3), random.Random(1).choice, []
    while not state.is_over:
        states.append(state)
        state = state.after(choose(state.legal_moves()))
    return [*states[::11], state]


def on_table(state, seat):
    if not hasattr(state, "trick"):
        return list(state.to_beat) if seat == state.by else []
    behind = ((state.turn or 0) - seat) % state.game.players
    return list(state.trick[-behind]) if 0 < behind <= len(state.trick) else []


def blunder():
    """Seat 0 throws the win away at once, and best play follows."""
    return sy.Record(PUZZLE, ["KK", *sy.solve(PUZZLE.after("KK")).line], NAMES)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.steps = [attributes for tag, attributes in self.tags if tag == "li"]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", GAMES)
def test_a_position_shows_each_hand_and_its_play(name):
    for state in some_states(name):
        expected = [[*hand, *on_table(state, seat)] for seat, hand in enumerate(state.hands)]
        if kitty := list(getattr(state, "kitty", ())):
            expected.append(kitty)
        assert [*map(sorted, rows(state._repr_svg_()))] == [*map(sorted, expected)]
        assert rows(state.hands[0]._repr_svg_()) == [list(state.hands[0])]


@pytest.mark.parametrize("name", GAMES)
def test_a_view_shows_no_hidden_card(name):
    for state in some_states(name):
        for seat in range(state.game.players):
            view = state.view(seat)
            svg = view._repr_svg_()
            assert svg == sy.to_svg(view.sample(1)[0].view(seat))
            drawn = rows(svg)
            shown = (
                dict(enumerate(state.shown))
                if hasattr(state, "trick")
                else {0: getattr(state, "shown", ())}
            )
            for other, hand in enumerate(state.hands):
                known = list(hand if other == seat else shown.get(other, ()))
                backs = ["back"] * (len(hand) - len(known))
                assert Counter(drawn[other]) == Counter(backs + known + on_table(state, other))
            assert len(drawn) == len(state.hands) + bool(getattr(view, "kitty", None))
            defined = re.findall(r'id="sy-(\w+)', svg)
            assert set(defined) == {face for row in drawn for face in row}


def test_suits_alternate_in_colour():
    for seed in range(20):
        state = sy.game("tractor").deal(seed)
        for hand in rows(sy.to_svg(state))[:4]:
            suits = [*dict.fromkeys(map(state.order.suit, hand))]
            reds = [suit in ("H", "D") for suit in suits if suit != "trump"]
            assert suits[-1] == "trump"
            assert len(reds) < 3 or all(one != other for one, other in pairwise(reds))


def test_a_page_holds_both_languages_and_names_bots_by_their_seats():
    record = sy.Record(PUZZLE, ["KK", "22"], ["bot (search)"] * 2)
    page = Page(sy.to_html(sy.review(record)))
    assert "Seat 1 (search)" in page.text and "对手（大师）" in page.text
    assert "地主" in sy.to_svg(sy.game("doudizhu").deal(1), lang="zh")


def test_names_stay_text():
    root = ElementTree.fromstring(sy.to_svg(PUZZLE, names=NAMES).encode())
    assert NAMES[0] in "".join(root.itertext())
    for subject in (sy.solve(PUZZLE), sy.review(blunder(), None)):
        page = Page(sy.to_html(subject, names=NAMES).encode().decode())
        plain = Page(sy.to_html(subject, names=["a" * len(NAMES[0]), "b" * 9]))
        assert [tag for tag, _ in page.tags] == [tag for tag, _ in plain.tags]
        assert NAMES[0] in page.text
        assert "<img src=x> 小明" in page.text


@pytest.mark.parametrize("name", GAMES)
def test_a_review_has_a_step_for_each_move_and_marks_the_mistakes(name):
    review = sy.review(sy.replay(sy.game(name), seed=1, index=0), 0.1, memory_mb=16)
    page = Page(sy.to_html(review))
    marks = [step["class"] == "mistake" for step in page.steps]
    assert marks == [False, *(row.mistake or row in review.costly for row in review.rows)]
    links = [
        value for _, each in page.tags for key, value in each.items() if key in ("href", "src")
    ]
    assert {link[1:] for link in links} <= {each.get("id") for _, each in page.tags}


def test_a_match_is_shown_through_every_phase():
    match = sy.Match(sy.game("tractor"), 1)
    while not match.rounds:
        match = match.after(match.choice())
    page = Page(sy.to_html(sy.review(sy.Record(match), 0)))
    assert len(page.steps) == len(match.moves) + 1
    for words in ("to name trump", "to bury", f"finish with {match.last_round.points} points"):
        assert words in page.text


def test_a_solution_names_the_moves_to_avoid_or_its_bounds():
    assert "After 3 or K or 5 5 or K K instead: Seat 0 loses." in sy.to_html(sy.solve(PUZZLE))
    page = Page(sy.to_html(sy.solve(sy.game("tractor").deal(1), node_limit=10)))
    assert len(page.steps) == 1
    assert "a limit stopped the search" in page.text


DRIVER = """<script>
const seen = [];
const look = () => seen.push([
  document.querySelector("#caption").innerText.replace(/\\s+/g, " "),
  [...document.querySelectorAll("#table use")].map((use) => use.href.baseVal.slice(4)).join(""),
]);
for (const id of ["mistake", "next", "last", "first"]) document.getElementById(id).click(), look();
for (const key of ["ArrowLeft", "ArrowRight"])
  dispatchEvent(new KeyboardEvent("keydown", { key })), look();
document.body.append(Object.assign(document.createElement("pre"), {
  textContent: JSON.stringify(seen),
}));
</script>"""


def test_the_buttons_and_keys_step_through_a_page(tmp_path):
    record, path = blunder(), tmp_path / "game.html"
    path.write_text(sy.to_html(sy.review(record, None)) + DRIVER, encoding="utf-8")
    flags = ["--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom"]
    command = [chromium_path(), *flags, f"--user-data-dir={tmp_path / 'profile'}", path.as_uri()]
    browser = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    seen = re.search("<pre>(.*)</pre>", browser.stdout)
    assert seen, browser.stderr
    mistake, reply, last, first, before_first, second = json.loads(unescape(seen[1]))
    assert mistake[0].startswith(f"1. {NAMES[0]}KKloses")
    assert "Mistake. With 4 or 5:" in mistake[0]
    assert mistake[1] == "3455" + "KK" + "345522"
    assert reply[1] == "3455" + "3455" + "22"
    assert last[1] == f"{record.states()[-1].hands[0]}{record.moves[-1]}"
    assert first == before_first == ["Start", "3455KK" + "345522"]
    assert second == mistake


def test_the_commands_write_what_the_library_draws(tmp_path):
    path, deal = tmp_path / "out", sy.game("tractor").deal(1)
    for command, expected in [
        ("draw tractor --deal 1 --seat 2 --svg", sy.to_svg(deal.view(2))),
        ("draw tractor 2S,AH --trump H --svg", sy.to_svg(sy.trump_order(2, "H").sort("AH 2S"))),
        ("draw puke KK5543 --svg", sy.to_svg(PUZZLE.hands[0])),
        (
            "draw doudizhu KK5543 225543 --name 甲 --name B --svg",
            sy.to_svg(PUZZLE, names=["甲", "B"]),
        ),
    ]:
        text(command, path)
        assert path.read_text(encoding="utf-8") == expected
    for flags in ("", "--json"):
        path.unlink()
        text(f"solve doudizhu KK5543 225543 {flags} --html", path)
        assert "With best play: Seat 0 wins." in path.read_text(encoding="utf-8")
    sy.Record(PUZZLE, blunder().moves, ["甲", "乙"]).save(tmp_path / "game.yaml")
    text("review", tmp_path / "game.yaml", "--html", path)
    assert "Mistake. With 4 or 5: 甲 wins." in path.read_text(encoding="utf-8")


def test_bad_requests_are_refused(tmp_path):
    path = tmp_path / "out"
    assert "each of the 2 seats" in refusal("draw doudizhu 3 4 --name A --svg", path)
    assert "--seat does not apply" in refusal("draw doudizhu 34 --seat 0 --svg", path)
    assert "No such file" in refusal("solve doudizhu 3 4 --html", path / "page.html")
    assert "--file" in refusal("solve doudizhu --file - --html", path)
    assert not list(tmp_path.iterdir())
    for draw in (sy.to_svg, sy.to_html):
        with pytest.raises(TypeError, match="not str"):
            draw("345")


def test_the_picture_in_the_manual_is_current():
    assert (ROOT / "docs/endgame.svg").read_text(encoding="utf-8") == sy.to_svg(PUZZLE), (
        "run: shangyou draw doudizhu KK5543 225543 --svg docs/endgame.svg"
    )
