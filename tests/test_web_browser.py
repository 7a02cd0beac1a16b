"""The page, in Chromium."""

from playwright.sync_api import expect

import shangyou as sy
from browser_support import (
    MARKUP,
    PHONE,
    changing,
    deal_with_seed,
    play_round,
    tap_cards,
    type_move,
    visiting,
)
from web_support import serving


def test_a_puzzle_is_walked_to_its_end_against_a_deviating_opponent(browser, api):
    state = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
    with visiting(browser, api.url, PHONE) as page:
        entries = page.locator(".log .entry")
        for made in range(99):
            expect(entries).to_have_count(made)
            if state.is_over:
                break
            verdict = "Seat 1 loses." if state.turn else "Seat 0 wins."
            expect(page.locator("#verdict")).to_have_text(verdict)
            best = sy.solve(state).best_move
            if state.turn == 0:
                chosen = page.locator(".move.best").first
                move = chosen.get_attribute("data-move")
                chosen.tap()
            else:
                move = next((move for move in state.legal_moves() if move != best), best)
                tap_cards(page, move)
                page.tap("#send" if len(move) else "#pass")
            state = state.after(move)
        assert state.finish_order[0] == 0
        page.reload()  # the address holds the whole line
        expect(entries).to_have_count(made)
        expect(page.locator("#verdict")).to_have_text("Seat 0 wins.")


def test_the_keyboard_steps_back_and_branches(browser, api):
    with visiting(browser, api.url) as page:
        type_move(page, "kk")
        expect(page.locator("#verdict")).to_have_text("Seat 1 wins.")
        page.focus("#step-back")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("#verdict")).to_have_text("Seat 0 wins.")
        page.locator(".chooser button").first.focus()
        for key in ("ArrowRight", "Space", "Tab", "Enter"):  # the 4
            page.keyboard.press(key)
        expect(page.locator("#verdict")).to_have_text("Seat 1 loses.")
        page.get_by_role("button", name="KK", exact=True).click()
        expect(page.locator("#verdict")).to_have_text("Seat 1 wins.")


def test_a_position_is_tapped_in_and_a_house_rule_wins_it(browser, api):
    with visiting(browser, api.url, PHONE, "zh-CN", refusals=1) as page:
        expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
        page.fill("#field-hand1", "大王 大王")
        page.tap("#tap-hand0")
        page.get_by_role("button", name="清空").tap()
        for face in "34567":
            page.tap(f".keypad [data-face='{face}']")
        page.get_by_role("button", name="退格").tap()
        page.tap("#analyse")
        expect(page.locator("#problem")).to_contain_text("张")
        page.fill("#field-hand1", "大王")
        page.tap("#analyse")
        expect(page.locator(".table [data-face=R]")).to_contain_text("大王")
        expect(page.locator("#verdict")).to_contain_text("必败")
        page.locator(".rule").first.tap()
        expect(page.locator("#verdict")).to_contain_text("必胜")
        page.tap("#language")
        expect(page.locator("#verdict")).to_have_text("Seat 0 wins.")


def test_the_page_and_its_languages_need_no_storage(browser, api):
    blocked = """Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Access is denied", "SecurityError"); }
    })"""
    with visiting(browser, "about:blank") as page:
        page.add_init_script(blocked)
        page.goto(api.url)
        for label in ("zh", "en"):
            page.click("#language")
            expect(page.locator(f"html[lang^={label}] #analyse")).to_be_visible()


def test_a_broken_address_leaves_a_form(browser, api):
    with visiting(browser, f"{api.url}#/solve?game=puke&position=%7B") as page:
        expect(page.locator("#problem")).to_have_text("This address does not hold a position.")
        page.click("#analyse")
        expect(page.locator("#verdict")).to_have_text("Seat 0 wins.")


def test_a_whole_game_with_a_hint_an_undo_a_restart_and_its_review(browser, tmp_path):
    with serving(tmp_path) as api, visiting(browser, f"{api.url}#/play", PHONE) as page:
        page.fill("#field-name", MARKUP)
        deal_with_seed(page, 1)
        expect(page.locator("#game")).to_have_attribute("data-phase", "bidding")
        expect(page.locator(".bottom .plate b")).to_have_text(MARKUP)
        first_hand = page.locator(".bottom .hand").inner_text()
        page.tap("#hint")
        with changing(page):
            page.locator(".advice .move").first.tap()
        with changing(page):
            page.tap("#undo")
        assert page.locator(".bottom .hand").inner_text() == first_hand
        address = page.url
    with serving(tmp_path, api.port) as api, visiting(browser, address, PHONE) as page:
        assert page.locator(".bottom .hand").inner_text() == first_hand
        play_round(page, api)
        expect(page.locator("#result")).to_contain_text("You score")
        page.tap("#review")
        expect(page.locator(".graph circle").first).to_be_visible()
        assert page.locator("img").count() == 0


def test_an_evening_with_wild_jokers_and_tribute(browser, api):
    with visiting(browser, f"{api.url}#/play", PHONE) as page:
        page.select_option("#field-game", '"zhengshangyou"')
        expect(page.locator("[id='field-wild.B']")).to_be_attached()
        page.tap("#house-rules")
        for name in ("wild.B", "wild.R", "tribute."):
            field = page.wait_for_selector(f"[id='field-{name}']")
            field.select_option("true") if name == "tribute." else field.tap()
            field.wait_for_element_state("hidden")  # once the form is made anew
        page.fill("#field-deals", "2")
        deal_with_seed(page, 11)
        type_move(page, "4567R")
        expect(page.locator("#readings button")).to_have_count(2)
        with changing(page):
            page.locator("#readings button").first.tap()
        expect(page.locator(".log").first).to_contain_text("as straight, 7 high")
        play_round(page, api)
        expect(page.locator("#result")).to_contain_text("Totals: Seat 0 (you)")
        with changing(page):
            page.tap("#next")
        play_round(page, api)
        page.tap("#review")
        expect(page.locator(".graph circle").first).to_be_visible()


def test_a_match_of_guandan_is_played_through_its_tributes_and_reviewed(browser, api):
    with visiting(browser, f"{api.url}#/play", PHONE) as page:
        page.select_option("#field-game", '"guandan"')
        expect(page.locator("#field-deals")).to_have_count(0)
        deal_with_seed(page, 1)
        expect(page.locator(".facts")).to_contain_text("level 2")
        play_round(page, api)
        expect(page.locator("#result")).to_contain_text("The next deal is at level")
        with changing(page):
            page.tap("#next")
        play_round(page, api)
        expect(page.locator(".log").last).to_contain_text("Tribute")
        page.tap("#review")
        rounds = page.get_by_role("combobox", name="Round").locator("option")
        expect(rounds).to_have_text(["Round 1", "Round 2"], timeout=60_000)
        expect(page.locator(".graph circle").first).to_be_visible()


def test_a_hint_in_play_readies_its_cards_without_playing_them(browser, api):
    game = api.post("games", game="doudizhu", bots="greedy", match=False, seed=1)
    with visiting(browser, f"{api.url}#/play/{game['id']}") as page:
        page.click("#hint")
        second = page.locator(".advice .move").nth(1)
        second.click()
        move = second.get_attribute("data-move")
        expect(page.locator("#move")).to_have_value(move)
        expect(page.locator(".chooser [aria-pressed=true]")).to_have_count(len(move))
        assert api.get(f"games/{game['id']}")["revision"] == game["revision"]


def test_a_round_of_sheng_ji_ends_with_the_kitty_and_the_levels(browser, api):
    game = api.post("games", game="tractor", bots="greedy", seed=3)
    with visiting(browser, f"{api.url}#/play/{game['id']}", locale="zh-CN") as page:
        expect(page.locator("#game")).to_be_visible()
        play_round(page, api)
        expect(page.locator(".kitty")).to_contain_text("底牌")
        expect(page.locator(".seat.winning")).to_have_count(1)
        expect(page.locator("#result")).to_contain_text("级")
        with changing(page):
            page.click("#next")
        expect(page.locator("#result")).to_have_count(0)


def test_the_bots_moves_are_shown_one_by_one(browser, api):
    game = api.post("games", game="puke", bots="greedy", seed=2)
    address = f"{api.url}#/play/{game['id']}"
    with visiting(browser, address, reduced_motion="no-preference") as page, changing(page):
        type_move(page, sy.choose(sy.from_dict(game["view"]), "greedy"))
        page.wait_for_function("() => document.querySelector('.to-move').dataset.seat !== '0'")


def test_a_round_at_a_real_table(browser, api):
    start = state = sy.game("shengji").deal(2)
    seat = (start.dealer + 1) % 4
    with visiting(browser, f"{api.url}#/real", PHONE) as page:
        page.select_option("#field-game", '"shengji"')
        expect(page.locator("[id='field-kitty.']")).to_have_value("0")
        page.select_option("#field-first", str(start.dealer))
        page.select_option("#field-seat", str(seat))
        page.fill("#field-hand", str(start.hands[seat]))
        page.select_option("#field-trump", f'"{start.trump}"')
        page.tap("#begin")
        for made in range(999):
            if state.is_over:
                break
            move = sy.choose(state.view(state.turn), "greedy")
            with changing(page):
                if made == 1:
                    expect(page.locator(".advice .move").first).to_be_visible()
                if made < 4:
                    if state.turn == seat:
                        tap_cards(page, move)
                    for face in move if state.turn != seat else ():
                        page.tap(f".keys [data-face='{face}']")
                    page.tap("#send")
                else:
                    type_move(page, move)
            state = state.after(move)
        expect(page.locator("#result")).to_contain_text(f"finish with {state.points} points")
        with page.expect_download() as download:
            page.tap("#save")
        assert sy.load_record(download.value.path()).start.hands == start.hands


def test_the_bids_at_a_real_table_reach_the_advice_and_the_view(browser, api):
    with visiting(browser, f"{api.url}#/real", PHONE) as page:
        page.select_option("#field-game", '"doudizhu"')
        expect(page.locator("#field-stake")).to_be_visible()
        page.fill("#field-hand", "3355678899TJQKA22")
        page.fill("#field-bids", "2")
        page.tap("#ask_bid")
        expect(page.locator("#problem")).to_contain_text("its seat and a colon")
        page.fill("#field-bids", " 2:2")
        page.tap("#ask_bid")
        expect(page.locator(".advice .move")).to_have_count(2)  # 3, or a pass
        page.fill("#field-bids", "2：2分， 0: 1:pass;")
        page.select_option("#field-first", "2")
        page.tap("#begin")
        expect(page.locator("#game")).to_be_visible()
        view = sy.from_dict(api.get(f"games/{page.url.rpartition('/')[2]}")["view"])
        assert [f"{seat}:{bid}" for seat, bid in view.bids] == ["0:2", "1:pass", "2:pass"]


def test_the_levels_are_offered_by_name(browser, api):
    with visiting(browser, f"{api.url}#/play", locale="zh-CN") as page:
        expect(page.locator("#field-bots")).to_have_value('"level:8"')
        page.select_option("#field-bots", label="3 级：业余")
        page.click("#deal")
        expect(page.locator(".plate", has_text="业余")).to_have_count(2)


def test_the_dealer_at_a_real_table_is_told_what_to_bury(browser, api):
    deal = sy.game("tractor").deal(3)
    with visiting(browser, f"{api.url}#/real") as page:
        page.fill("#field-hand", f"{deal.hands[0]} {deal.kitty}")
        page.select_option("#field-trump", '"H"')
        page.click("#ask_bury")
        page.locator(".advice .move").first.click()
        page.click("#begin")
        expect(page.locator(".kitty .chip")).to_have_count(8)
        expect(page.locator(".bottom .hand .card")).to_have_count(25)


def test_the_graph_of_three_sides_has_first_place_on_top(browser, api):
    state = sy.game("zhengshangyou").position(["3", "4K", "5Q"])
    with visiting(browser, f"{api.url}#/review") as page:
        page.fill("#record", sy.Record(state, ["3"]).to_text())
        page.click("#start-review")
        expect(page.locator(".graph text")).to_have_text(["1", "2", "3"])
        assert page.get_attribute(".graph", "aria-label").startswith("Expected place")
        top = page.locator(".graph line").first.get_attribute("y1")
        expect(page.locator(".graph circle")).to_have_attribute("cy", top)
        page.select_option("#field-seat", "1")
        expect(page.locator("#no-graph")).to_be_visible()


def test_a_review_shows_the_costly_move_and_opens_it_in_solve(browser, api, tmp_path):
    state = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
    path = tmp_path / "game.yaml"
    path.write_text(sy.Record(state, ["KK", "22"], ["甲", MARKUP]).to_text(), "utf-8-sig")
    with visiting(browser, f"{api.url}#/review") as page:
        page.set_input_files("#file", path)
        page.click("#costly-0")
        expect(page.locator("#comment")).to_contain_text("Mistake. With 4 or 5: 甲 wins.")
        expect(page.locator(".graph .costly")).to_have_count(1)
        expect(page.locator(".top .plate b")).to_have_text(MARKUP)
        page.click("#open-in-solve")
        expect(page.locator("#verdict")).to_have_text("Seat 0 wins.")
        page.go_back()
        expect(page.locator("#reviewed")).to_have_attribute("data-current", "0")
