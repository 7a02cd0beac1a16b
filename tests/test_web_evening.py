"""An evening at the page's table, on phones."""

import json
import re
from collections import Counter
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import shangyou as sy
from browser_support import (
    DESKTOP,
    MARKUP,
    PHONE,
    SIDEWAYS,
    changing,
    make_move,
    type_move,
    visiting,
)
from web_support import Person, serving


def faces(cards):
    return Counter(card["face"] for card in cards if card["face"])


def test_two_phones_play_an_evening_through_a_restart(browser, tmp_path):
    """Each phone's every answer is kept, and checked against the record afterwards."""
    heard = [[], []]

    def phone(stack, seat):
        context = browser.new_context(
            viewport=PHONE, locale="zh-CN", has_touch=True, reduced_motion="reduce"
        )
        page = stack.enter_context(context).new_page()
        page.on("pageerror", lambda error: pytest.fail(str(error)))
        page.expose_function("hear", lambda text: heard[seat].append(text))
        page.add_init_script("""const plain = fetch;
            window.fetch = async (...given) => {
                const response = await plain(...given);
                await hear(await response.clone().text());
                return response;
            }""")
        return page

    def wait_for(page, game):
        expect(page.locator("#game")).to_have_attribute("data-revision", str(game["revision"]))

    def play(people, most):
        for _ in range(most):
            if (turn := people[0].get()["turn"]) is None:
                return
            game = people[turn].get()
            wait_for(pages[turn], game)  # with no reload
            with changing(pages[turn]):
                make_move(pages[turn], game)

    with ExitStack() as stack:
        host, guest = pages = phone(stack, 0), phone(stack, 1)
        with serving(tmp_path) as api:
            host.goto(f"{api.url}#/play")
            host.select_option("#field-game", '"paodekuai"')
            expect(host.locator("#field-match")).to_have_count(0)
            host.select_option("#field-bots", '"level:2"')
            host.select_option("#field-guest1", "true")
            host.fill("#field-name", "妈妈")
            host.tap("#deal")
            host.wait_for_function("() => document.querySelector('.sheet img')?.naturalWidth > 0")
            guest.goto(invitation := host.input_value(".sheet .invitation input"))
            guest.fill("#field-name", MARKUP)
            guest.tap("#join")
            expect(host.locator(".right .plate b")).to_have_text(MARKUP)
            expect(host.locator(".sheet .invitation")).to_have_count(0)
            expect(guest.locator("#game")).to_be_visible()
            guest.goto(invitation)  # which is spent, but the phone remembers its seat
            expect(guest.locator("#game")).to_be_visible()
            keys = [re.search(r"key=([\w-]+)", page.url)[1] for page in pages]
            people = [Person(api, key.partition("-")[0], at, key) for at, key in enumerate(keys)]
            play(people, 3)
            turn = people[0].get()["turn"]
            wait_for(pages[turn], people[0].get())
            pages[turn].tap("#hint")
            pages[1 - turn].tap("#agree")
            expect(pages[turn].locator(".advice .why").first).to_be_visible()
            pages[turn].fill("#move", "")
        expect(guest.locator("#problem")).to_contain_text("没有响应")
        with serving(tmp_path, api.port) as api:
            expect(guest.locator("#problem")).to_be_empty()
            play(people, 99)
            host.tap("#again")
            expect(guest.locator(".sheet")).to_contain_text("妈妈想再来一局")
            with changing(guest):
                guest.tap("#again")
            play(people, 99)
            records = [
                sy.record_from_text(people[0].send("GET", "/record", round=number).text)
                for number in (1, 2)
            ]
            totals = [
                sum(record.states()[-1].payoffs[seat] for record in records) for seat in range(3)
            ]
            for page in pages:
                expect(page.locator("#result")).to_contain_text("累计得分")
                expect(page.locator("#totals b")).to_have_text([*map(str, totals)])

    for seat, texts in enumerate(heard):
        assert not any(keys[1 - seat] in text for text in texts)
        games = [game for game in map(json.loads, texts) if game.get("turn") is not None]
        assert {game["games"] for game in games} == {0, 1}
        for game in games:
            dealt = Counter(records[game["games"]].start.hands[seat])
            assert not Counter(sy.from_dict(game["view"]).hand) - dealt
            for scene in (game["table"], *game["steps"]):
                hands = [faces(row["hand"]) for row in scene["seats"]]
                assert not hands.pop(seat) - dealt and not any(hands)


def at_play(api, name, seed=2, **asked):
    game = api.post("games", game=name, bots="greedy", seed=seed, **asked)
    while game["phase"] != "playing":
        move = sy.choose(sy.from_dict(game["view"]), "greedy")
        game = api.post(f"games/{game['id']}/moves", move=str(move))
    return game


@pytest.mark.parametrize(
    "viewport", [PHONE, SIDEWAYS, DESKTOP], ids=["upright", "sideways", "desktop"]
)
def test_the_hand_and_the_buttons_are_on_screen_and_stay_put(browser, api, viewport):
    rows = """() => [...document.querySelectorAll(".chooser .suit")].map((suit) =>
        [...suit.querySelectorAll(".card")].map((card) => [card.dataset.face, card.offsetTop]))"""
    with visiting(browser, "about:blank", viewport) as page:
        places = set()
        for name in sy.game_names():
            page.goto(f"{api.url}#/play/{at_play(api, name)['id']}")
            page.reload()
            for _ in range(2):  # with the counter, and without
                page.tap("#count")
                primary = page.locator(".move-bar .primary")
                box = primary.bounding_box()
                places.add((round(box["x"] + box["width"]), round(box["y"])))
                for part in (primary, page.locator(".chooser"), page.locator("#hint")):
                    expect(part).to_be_in_viewport(ratio=1)
                for suit in page.evaluate(rows):
                    assert len({*map(tuple, suit)}) == len(dict(suit))  # no pair is broken
                    assert name != "tractor" or len(suit) > 12 or len({*dict(suit).values()}) == 1
        assert len(places) == 1


def test_a_swipe_chooses_a_run_and_a_burial_is_counted(browser, api):
    games = (api.post("games", game="tractor", bots="greedy", seed=seed) for seed in range(40))
    for game in games:
        while game["phase"] == "naming":
            game = api.post(
                f"games/{game['id']}/moves",
                move=max(game["bids"], key=lambda bid: len(bid["cards"]))["move"],
            )
        if game["phase"] == "burying":
            break
    with visiting(browser, f"{api.url}#/play/{game['id']}", SIDEWAYS) as page:
        cards = page.locator(".chooser .card")
        for first, last, count in [(2, 6, "5 / 8"), (6, 5, "3 / 8")]:
            start, end = (cards.nth(at).bounding_box() for at in (first, last))
            page.mouse.move(start["x"] + 6, start["y"] + 30)
            page.mouse.down()
            page.mouse.move(end["x"] + 6, end["y"] + 30, steps=3)
            page.mouse.up()
            expect(page.locator(".move-bar .count")).to_have_text(count)


def test_a_forced_pass_the_counter_and_the_bots_moves_read_aloud(browser, api):
    game = at_play(api, "zhengshangyou")
    while not game["must_pass"]:
        game = api.post(
            f"games/{game['id']}/moves", move=str(sy.from_dict(game["view"]).legal_moves()[0])
        )
    with visiting(browser, f"{api.url}#/play/{game['id']}", PHONE, "zh-CN") as page:
        page.tap("#count")
        for face, count in faces(game["unseen"]).items():
            expect(page.locator(f"#counter [data-face='{face}']")).to_have_text(
                re.compile(f"{count}$")
            )
        page.get_by_role("button", name="要不起").tap()
        expect(page.locator("#said p").first).to_have_text("我不出。")
        expect(page.locator("#said")).to_contain_text("家出 ")


def test_the_rest_of_a_deal_can_be_skipped_once_out(browser, api):
    start = sy.game("zhengshangyou", players=2, stacks=3).deal(1).hands
    state = sy.game("zhengshangyou").position(["3", *start])
    game = api.post("play-on", position=state.to_dict(), bots="greedy")
    with visiting(
        browser, f"{api.url}#/play/{game['id']}", PHONE, reduced_motion="no-preference"
    ) as page:
        type_move(page, "3")
        page.tap("#skip")
        expect(page.locator("#again")).to_be_visible(timeout=3000)


def test_the_form_remembers_and_its_boxes_show_what_is_allowed(browser, api):
    with visiting(browser, f"{api.url}#/play", PHONE) as page:
        page.select_option("#field-game", '"zhengshangyou"')
        page.select_option("#field-preset", '"trios"')
        page.tap("#house-rules")
        trio = page.locator("[id='field-patterns.trio']")
        expect(trio).to_be_checked()
        page.tap("[id='field-patterns.bomb']")
        expect(page.locator("#field-preset")).to_have_value("null")
        page.fill("#field-name", "Mei")
        page.tap("#deal")
        expect(page.locator("#game")).to_be_visible()
        options = api.get(f"games/{page.url.rpartition('/')[2]}")["options"]
        assert "trio" in options["allow"] and options["ban"] == ["bomb"]
        page.goto(f"{api.url}#/play")
        page.reload()
        expect(page.locator("#field-name")).to_have_value("Mei")
        expect(trio).to_be_checked()
        expect(page.locator(".kept small").first).to_contain_text("Mei 0")


def test_a_puzzle_is_lost_tried_again_and_won(browser, api):
    start = sy.from_dict(api.post("puzzles", game="doudizhu")["state"])
    values = sy.move_values(start)
    with visiting(browser, f"{api.url}#/puzzles", PHONE) as page:
        for first, end in [
            (min(values, key=values.get), "did not win"),
            (max(values, key=values.get), "Solved"),
        ]:
            expect(page.locator("#puzzle")).to_have_attribute("data-moves", "0")
            expect(page.locator(".strategy")).to_have_count(0)
            move, now = first, {"won": None}
            while now["won"] is None:
                with page.expect_response(re.compile("defence")) as answer:
                    type_move(page, move)
                now = answer.value.json()
                expect(page.locator("#puzzle")).to_have_attribute(
                    "data-moves", str(len(now["moves"]))
                )
                move = sy.solve(start.after(*now["moves"]), seat=start.turn).best_move
            expect(page.locator("#task")).to_contain_text(end)
            if not now["won"]:
                page.tap("#try-again")
        expect(page.locator(".strategy")).to_contain_text(f"lead {first}")


def test_a_review_keeps_to_my_mistakes_and_lets_me_retry_or_play_on(browser, api):
    state = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
    with visiting(browser, f"{api.url}#/review", PHONE) as page:
        page.fill("#record", sy.Record(state, ["55", "22"]).to_text())
        page.tap("#start-review")
        expect(page.locator("#costly .who")).to_have_text(["1. Seat 0", "2. Seat 1"])
        page.tap("#field-onlyMine")
        expect(page.locator(".log .who")).to_have_text(["1. Seat 0"])
        page.tap("#costly-0")
        page.tap("#retry")
        for move, said in [("3", "a mistake too"), ("4", "as good as any")]:
            type_move(page, move)
            expect(page.locator("#judgement")).to_contain_text(said)
        page.tap("#back-to-review")
        page.tap("#play-on")
        expect(page.locator("#game .chooser .card")).to_have_count(6)


def test_tractors_keypad_marks_and_counts_without_scrolling(browser, api):
    with visiting(browser, f"{api.url}#/real", PHONE, "zh-CN") as page:
        page.tap("#tap-hand")
        for face in ("5C", "5C", "TH", "B", "3D", "3D", "3D"):
            page.tap(f".keypad [data-face='{face}']")
        expect(page.locator("#field-hand")).to_have_value("♣5 ♣5 ♥10 小王")
        expect(page.locator(".keypad [data-face='5C']")).to_have_attribute("data-copies", "2")
        expect(page.locator(".cards-field").first).to_be_in_viewport(ratio=1)
        page.fill("#field-hand", "黑桃AK 大王")
        expect(page.locator(".keypad .count")).to_have_text("3 张")
