"""Visiting the page in Chromium, and playing on it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

import shangyou as sy
from web_support import chromium_path

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
SIDEWAYS = {"width": 844, "height": 390}
MARKUP = "<img src=x onerror=f()>"

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=[only_loopback])


@contextmanager
def visiting(browser, address, viewport=DESKTOP, locale="en-GB", refusals=0, **options):
    """The console must stay empty, but for the browser's own line about each refusal."""
    options = {"reduced_motion": "reduce", "has_touch": True} | options
    with browser.new_context(viewport=viewport, locale=locale, **options) as context:
        page, errors = context.new_page(), []
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(address)
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        expect(page.locator("#problem")).to_be_empty()
        assert len(errors) == refusals and all("status of 400" in line for line in errors), errors


def tap_cards(page, faces, within=".chooser"):
    for face in faces:
        card = page.locator(f"{within} [data-face='{face}'][aria-pressed=false]").first
        card.tap(position={"x": 12, "y": 25})


@contextmanager
def changing(page):
    """Waits for the kept game to be shown at its next revision."""
    game = page.locator("#game")
    revision = int(game.get_attribute("data-revision"))
    yield
    expect(game).to_have_attribute("data-revision", str(revision + 1))


def type_move(page, move):
    page.fill("#move", str(move))
    page.press("#move", "Enter")


def make_move(page, game):
    """Greedy's, by tapping where that is quick."""
    move = sy.choose(sy.from_dict(game["view"]), "greedy")
    if game["bids"]:
        page.tap(f"[id='bid-{move}']")
    elif len(move) > 2:  # with its reading, so that the page need not ask
        needs_reading = game["has_wild_cards"] and "(" not in str(move)
        type_move(page, f"{move}({move.pattern}:{move.rank})" if needs_reading else move)
    else:
        tap_cards(page, move)
        page.tap("#send" if len(move) else "#pass")


def play_round(page, api):
    path = f"games/{page.url.rpartition('/')[2]}"
    while (game := api.get(path))["turn"] is not None:
        with changing(page):
            make_move(page, game)


def deal_with_seed(page, seed):
    """The form offers neither a seed nor the quickest bot, so its request gets them on the way."""

    def seeded(route):
        route.continue_(post_data=route.request.post_data_json | {"seed": seed, "bots": "greedy"})

    address = re.compile(r"/api/games\?")
    page.route(address, seeded, times=1)
    with page.expect_response(address):
        page.tap("#deal")
