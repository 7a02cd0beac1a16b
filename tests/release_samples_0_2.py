"""What release 0.2.0 could store and 0.1.0 could not, made with its public API.

That release ran this module to write tests/fixtures/0.2.0, so its calls must stay as they are.
"""

import random

import shangyou as sy
from release_samples import DOUDIZHU, ENDING, THROW, TRACTOR, first_move, raised


def played_until(match, done):
    while not done(match):
        match = match.after(match.choice("greedy"))
    return match


def shuffled_deck(seed):
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"] + ["B", "R"]
    random.Random(seed).shuffle(deck)
    return deck


def matches():
    grab = sy.Match(sy.game("doudizhu", auction="grab", spring=True), seed=2)
    hosted = sy.Match(DOUDIZHU, first=1).after_deal(shuffled_deck(1)).after("pass", "pass", "pass")
    levels = sy.Match(TRACTOR, seed=4, levels=("7", "9"), dealer=1)
    in_the_open = sy.Match(TRACTOR, seed=5, open_bidding=True)
    return {
        "match_bidding": sy.Match(DOUDIZHU, seed=1, first=2).after("1", "pass"),
        "match_grab": played_until(grab, lambda now: len(now.moves) == 12),
        "match_over": played_until(grab, lambda now: now.is_over),
        "match_waiting": hosted,
        "match_redealt": hosted.after_deal(shuffled_deck(2)).after("3"),
        "match_burying": played_until(levels, lambda now: now.phase == "burying"),
        "match_open_bidding": played_until(in_the_open, lambda now: now.bid),
    }


def records():
    return {name: sy.Record(match) for name, match in matches().items()}


def results():
    view = matches()["match_grab"].view(0)
    return {
        "run_from_state": sy.simulate(THROW, 8, seed=1),
        "run_from_view": sy.simulate(view, 8, seed=2),
        "run_opened_by_policy": sy.simulate(TRACTOR, 4, seed=3, opening="policy"),
        "run_of_auctions": sy.simulate_matches(DOUDIZHU, 8, seed=4),
        "run_batched": sy.simulate(DOUDIZHU, 4, sy.Batched(lambda views: map(first_move, views))),
    }


def values():
    """Everything new that pickles."""
    made = matches()
    bidding, burying = made["match_bidding"], made["match_burying"]
    return {
        **made,
        **results(),
        "record_of_an_auction": sy.Record(made["match_over"], names=["Mei", "小明", "Bo"]),
        "bid": bidding.moves[0],
        "opening_view": bidding.view(bidding.turn),
        "opening_view_naming": made["match_open_bidding"].view(0),
        "opening_view_burying": burying.view(burying.turn),
        "view_with_history": made["match_grab"].view(1),
        "view_with_a_failed_throw": sy.Record(THROW, ["AH 9H 9H", "JH JH"]).view(2),
        "advice_on_a_bid": sy.advise(bidding.view(bidding.turn), 4),
        "move_arrays": sy.leads_many(DOUDIZHU, ["334", "BR"]),
        "trick": ENDING.after("AH", "5H", "TH", "4H").last_trick,
        "error_with_facts": raised(DOUDIZHU.deal(0).view, 7),
    }


def play(api, game, moves):
    """The person's moves against bots, until so many are made or the round is over."""
    while moves and game["turn"] is not None:
        move = sy.choose(sy.from_dict(game["view"]), "greedy")
        game, moves = api.post(f"games/{game['id']}/moves", move=str(move)), moves - 1
    return game


def follow(api, record, seat, deal, moves=None):
    """A real table at which the first moves of a record are typed in."""
    game, hand = record.start.game, str(record.start.hands[seat])
    rules = {"game": game.name, "options": game.options}
    id = api.post("tables", **rules, seat=seat, deal={"hand": hand, **deal})["id"]
    for move in record.moves[:moves]:
        api.post(f"games/{id}/moves", move=str(move))
    return id


def start_games(api):
    """Has a server keep a game of every kind and phase, and returns their ids."""

    def against_bots(game, moves, **more):
        return play(api, api.post("games", game=game, bots="greedy", seed=1, **more), moves)["id"]

    ids = {
        "bidding": against_bots("doudizhu", 0, name="小明"),
        "playing": against_bots("doudizhu", 4, seat=1),
        "one deal": against_bots("puke", 3, options={"players": 4}),
        "over": against_bots("zhengshangyou", 999, seat=2),
        "hidden counts": against_bots("zhengshangyou", 0, hide_counts=True),
        "naming": against_bots("tractor", 0),
        "between rounds": against_bots("tractor", 999),
        "second round": against_bots("shengji", 999),
    }
    play(api, api.post(f"games/{ids['second round']}/next"), 3)

    ids["real"] = follow(api, sy.replay(DOUDIZHU, 1), 1, {"stake": 2}, moves=7)
    whole = sy.replay(DOUDIZHU, 2)
    ids["real, with leftovers"] = follow(api, whole, 2, {})
    api.post(
        f"games/{ids['real, with leftovers']}/leftovers",
        hands=[*map(str, whole.states()[-1].hands)],
    )
    whole = sy.replay(sy.game("tractor"), 3)
    start = whole.start
    deal = {"first": start.dealer, "trump": start.trump, "kitty": str(start.kitty)}
    ids["real, second round"] = follow(api, whole, start.dealer, deal)
    next_deal = {
        "hand": str(sy.game("tractor").deal(4).hands[1]),
        "trump": "H",
        "first": (start.dealer + 1) % 4,
    }
    api.post(f"games/{ids['real, second round']}/next", deal=next_deal)
    return ids


def kept_game(api, id):
    """What a server says of a game, but for the texts and pictures, which a release may change."""
    game, record = api.get(f"games/{id}"), api.send("GET", f"/api/games/{id}/record")
    facts = "id kind revision game seat turn phase view levels round totals unknown_seats can_undo"
    kept = {key: game[key] for key in facts.split() if key in game}
    # A real table's record guesses at the hands that it does not know.
    return kept | (
        {"record": record.text} if record.status == 200 and not game.get("unknown_seats") else {}
    )
