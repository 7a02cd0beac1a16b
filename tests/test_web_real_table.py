"""Following a real table through the HTTP API."""

import random
from collections import Counter

import pytest

import shangyou as sy
from shengji_generators import rough_round
from web_support import faces


def played_out(state):
    moves = []
    while not state.is_over:
        moves.append(sy.choose(state.view(state.turn), "greedy"))
        state = state.after(moves[-1])
    return moves, state


def test_a_real_table_keeps_the_score_of_sheng_ji(api):
    start = sy.game("tractor").deal(4)
    moves, end = played_out(start)
    seat, kitty = start.dealer, str(start.kitty)
    deal = {"hand": f"{start.hands[seat]} {kitty}", "first": seat, "kitty": kitty}
    game = api.post("tables", game="tractor", seat=seat, deal=deal | {"trump": start.trump})
    assert Counter(faces(game["unseen"])) == Counter(start.view(seat).unseen)
    for move in moves:
        game = api.post(f"games/{game['id']}/moves", move=str(move))
    score = sy.Score(start.game, seat).after(end.points)
    assert game["next_deal"] == {"first": score.dealer, "levels": [*score.levels]}
    record = sy.record_from_text(api.send("GET", f"/api/games/{game['id']}/record").text)
    assert (record.start.hands, record.states()[-1].points) == (start.hands, end.points)
    following = api.post(f"games/{game['id']}/next", deal={"hand": str(start.hands[1])})
    assert (following["round"], following["turn"]) == (2, score.dealer)


@pytest.mark.parametrize(
    "game", [sy.game("guandan", level="9"), sy.game("paodekuai")], ids=lambda game: game.name
)
def test_a_real_table_follows_a_whole_deal_with_advice(api, game):
    start = game.deal(4)
    moves, end = played_out(start)
    deal = {"hand": str(start.hands[1]), "first": start.turn}
    table = api.post("tables", game=game.name, options=game.options, seat=1, deal=deal)
    path, advised = f"games/{table['id']}", False
    for move in moves:
        if table["turn"] == 1 and not advised:
            advised = api.post(f"{path}/advice", time_limit=0.1)["moves"]
        table = api.post(f"{path}/moves", move=str(move))
    assert advised and table["result"]
    assert sy.from_dict(table["view"]).finish_order[0] == end.finish_order[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_real_table_has_a_record_in_the_middle_of_a_round(api, seed):
    played = rough_round(sy.game("tractor").deal(seed), random.Random(seed))
    start, seat = played.start, (played.start.dealer + 1) % 4
    deal = {"hand": str(start.hands[seat]), "first": start.dealer, "trump": start.trump}
    path = f"games/{api.post('tables', game='tractor', seat=seat, deal=deal)['id']}"
    for made, move in enumerate(played.view(seat, 40)._unwound()[1], 1):
        api.post(f"{path}/moves", move=move if isinstance(move, str) else " > ".join(move))
        if made % 5 == 0:
            saved = sy.record_from_text(api.send("GET", f"/api/{path}/record").text)
            assert saved.view(seat) == played.view(seat, made)


def test_a_real_table_seats_the_landlord_anywhere_and_takes_the_leftovers(api):
    start = sy.game("doudizhu").deal(0)
    moves, end = played_out(start)
    assert end.finish_order[0] == 0  # so that two hands are left unseen
    game = api.post(
        "tables",
        game="doudizhu",
        seat=2,
        deal={"hand": str(start.hands[0]), "first": 2, "stake": 3},
    )
    for move in moves:
        game = api.post(f"games/{game['id']}/moves", move=str(move))
    assert game["totals"] == [3 * end.payoffs[seat] for seat in (1, 2, 0)]
    assert game["unknown_seats"] == [0, 1]
    path = f"games/{game['id']}"
    assert api.refused(f"{path}/leftovers", hands=["", "", ""])["code"] == "wrong_leftovers"
    assert api.post(f"{path}/leftovers", hands=[str(end.hands[1]), "", ""])["unknown_seats"] == []
    record = sy.record_from_text(api.send("GET", f"/api/{path}/record").text)
    assert record.start.hands == start.hands


def test_a_real_table_numbers_the_bids_from_the_landlord(api):
    deal = {"hand": str(sy.game("doudizhu").deal(0).hands[1]), "first": 2}
    game = api.post("tables", game="doudizhu", deal=deal | {"bids": [[1, "1分"], [2, "3"]]})
    kept = api.post(f"games/{game['id']}/moves", move=faces(game["unseen"])[0])
    assert [(seat, str(bid)) for seat, bid in sy.from_dict(kept["view"]).bids] == [
        (2, "1"),
        (0, "3"),
    ]
    assert sy.from_dict(api.post("tables", game="doudizhu", deal=deal)["view"]).bids is None
    for bids, code in [
        ([[0, "3"]], "wrong_bids"),
        ([[2, "1"]], "wrong_bids"),
        ([[0, "1"], [2, "3"]], "wrong_bids"),
        ([[1, "2"], [2, "1"]], "wrong_bids"),
        ([[2, "3"], [0, "pass"]], "wrong_bids"),
        ([[2, "four"]], "unknown_bid"),
        ([[5, "3"]], "not_a_seat"),
        ([[2]], "bad_request"),
    ]:
        assert api.refused("tables", game="doudizhu", deal=deal | {"bids": bids})["code"] == code


def test_a_real_table_knows_the_cards_that_named_trump(api):
    start = sy.game("tractor").deal(1)
    deal = {"hand": str(start.hands[1]), "trump": "H", "bids": [[3, "2H 2H"]]}
    game = api.post("tables", game="tractor", seat=1, deal=deal)
    view = sy.from_dict(game["view"])
    assert [(seat, str(bid)) for seat, bid in view.bids] == [(3, "2H 2H")]
    record = sy.record_from_text(api.send("GET", f"/api/games/{game['id']}/record").text)
    assert str(record.view(1).shown[3]) == "2H 2H"
    wrong = api.refused("tables", game="tractor", seat=1, deal=deal | {"trump": "S"})
    assert wrong["code"] == "trump_not_bid"
