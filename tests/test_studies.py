"""Experiments, against the same sums made deal by deal."""

import math
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from matplotlib.figure import Figure

import hooks
import shangyou as sy
from cli_support import record, records, refusal, text
from shangyou import _core

GAMES = [sy.game(name) for name in sy.game_names()]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def is_shengji(game):
    return game.name in ("shengji", "tractor")


def sides(game):
    return [
        [seat for seat, its in enumerate(game.sides) if its == side]
        for side in sorted({*game.sides})
    ]


def ending(game, index, policies):
    played = sy.replay(game, index, policies, seed=4)
    return played.start.after(*played.moves)


def won(end, side):
    return end.payoffs[side[0]] > 0 if is_shengji(end.game) else end.finish_order[0] in side


def normal_interval(values):
    margin = 1.959964 * statistics.stdev(values) / math.sqrt(len(values))
    return pytest.approx([statistics.fmean(values) + sign * margin for sign in (0, -1, 1)])


def held(state, seat):
    game, hand = state.game, state.hands[seat]
    if game.name == "puke":
        return {f"set_of_{len(lead)}" for lead in game.leads(hand)}
    if not is_shengji(game):
        return {lead.pattern for lead in game.leads(hand)}
    plain = sy.game(game.name, **{**game.options, "throws": False})
    table = plain.position(state.hands, seat, level=state.level, trump=state.trump)
    forms = {(max(Counter(unit).values()), len(set(unit))) for unit in table.legal_moves()}
    names = {(1, 1): "single", (2, 1): "pair", (3, 1): "triple", (2, 2): "tractor"}
    names |= {(2, 3): "tractor_of_3", (2, 4): "tractor_of_4", (3, 2): "triple_tractor"}
    return {names[form] for form in forms if form in names}


@pytest.mark.parametrize("game", [*GAMES, sy.game("tractor", decks=3)], ids=repr)
def test_pattern_frequencies_count_the_leads(game):
    expected = Counter()
    for index in range(150):
        hands = [held(game.deal(4, index), seat) for seat in range(game.players)]
        expected.update((pattern, "any_seat") for pattern in set.union(*hands))
        for seat, patterns in enumerate(hands):
            expected.update((pattern, f"seat_{seat}") for pattern in patterns)
    rows = sy.pattern_frequencies(game, 150, seed=4).rows
    found = {
        (name, seat): round(150 * rows[name][seat].mean) for name in rows for seat in rows[name]
    }
    assert Counter(found) == expected


def test_the_rocket_is_as_frequent_as_arithmetic_says():
    rocket = sy.pattern_frequencies(GAMES[1], 100_000).rows["rocket"]["seat_0"]
    assert rocket.mean == pytest.approx(20 * 19 / (54 * 53), abs=0.004)


@each_game
def test_a_tournament_pairs_each_deal(game):
    def score(index, own, other):
        ends = [
            (ending(game, index, [own if s in side else other for s in range(game.players)]), side)
            for side in sides(game)
        ]
        wins = statistics.fmean(won(end, side) for end, side in ends)
        return wins, statistics.fmean(sum(end.payoffs[s] for s in side) for end, side in ends)

    first = [score(index, "greedy", "random") for index in range(30)]
    second = [score(index, "random", "greedy") for index in range(30)]
    row = sy.tournament(game, ["greedy", "random"], 30, seed=4).rows["greedy v random"]
    assert row["first_wins"].mean == pytest.approx(statistics.fmean(wins for wins, _ in first))
    assert row["second_wins"].mean == pytest.approx(statistics.fmean(wins for wins, _ in second))
    for part, name in enumerate(("win_difference", "payoff_difference")):
        gaps = [a[part] - b[part] for a, b in zip(first, second, strict=True)]
        assert list(row[name]) == normal_interval(gaps)


@each_game
def test_a_policy_ties_with_itself_on_every_deal(game):
    (row,) = sy.tournament(game, ["greedy", "greedy"], 40).rows.values()
    assert row["win_difference"] == row["payoff_difference"] == (0, 0, 0)


def first_move(view):
    return next(view.iter_moves())


def test_a_tournament_takes_functions_and_names():
    rows = sy.tournament(GAMES[0], ["greedy", first_move, "random"], 5).rows
    assert list(rows) == ["greedy v first_move", "greedy v random", "first_move v random"]
    named = sy.tournament(GAMES[0], {"ours": "greedy", "theirs": first_move}, 5).rows
    assert named == {"ours v theirs": rows["greedy v first_move"]}


def test_the_edge_follows_the_leader_of_each_deal():
    study = sy.first_player_edge(GAMES, 40, seed=4)
    base = None
    for game, row in zip(GAMES, study.rows.values(), strict=True):
        edges = []
        for index in range(40):
            (side,) = (side for side in sides(game) if game.deal(4, index).turn in side)
            edges.append(won(ending(game, index, "greedy"), side) - 1 / len(sides(game)))
        base = base or edges
        assert row["edge"].mean == pytest.approx(statistics.fmean(edges))
        changes = [edge - usual for edge, usual in zip(edges, base, strict=True)]
        assert list(row["change"]) == normal_interval(changes)


def winning_moves(state):
    seat = state.turn
    if not is_shengji(state.game):
        return [m for m in state.legal_moves() if hooks.plain_value(state.after(m), seat) == 1]
    attacks = (seat - state.dealer) % 2 == 1
    return [m for m in state.legal_moves() if (hooks.plain_value(state.after(m)) >= 80) == attacks]


@pytest.mark.parametrize("game", [*GAMES[:2], sy.game("puke", players=3), *GAMES[3:]], ids=repr)
def test_puzzles_are_exactly_the_endgames_with_one_winning_move(game, tmp_path):
    expected = []
    for index in range(200):
        state = _core.deal_endgame(game, 3, 4, index)
        if state is not None:
            assert {len(hand) for hand in state.hands} == {3}
            if state.count_moves() > 1 and len(wins := winning_moves(state)) == 1:
                expected.append((state, wins[0], index))
    puzzles = sy.find_puzzles(game, 3, 200, seed=4)
    assert list(puzzles) == expected != []
    puzzles.save(tmp_path / "puzzles.npz")
    assert sy.load(tmp_path / "puzzles.npz") == puzzles
    assert puzzles.to_pandas()["move"].to_dict() == {deal: str(m) for _, m, deal in expected}


def test_a_node_limit_never_makes_a_puzzle():
    limited = sy.find_puzzles(GAMES[1], 7, 60, node_limit=30)
    assert limited.undecided > 0
    assert set(limited) <= set(sy.find_puzzles(GAMES[1], 7, 60, node_limit=None))


EXPERIMENTS = [
    lambda **more: sy.pattern_frequencies(GAMES[4], 300, **more),
    lambda **more: sy.tournament(GAMES[1], ["greedy", "random"], 100, **more),
    lambda **more: sy.first_player_edge(GAMES[:2], 100, **more),
    lambda **more: sy.find_puzzles(GAMES[1], 4, 60, **more),
]


def test_other_processes_give_the_same_results():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for experiment in EXPERIMENTS:
            assert experiment(executor=pool) == experiment(threads=1)


@pytest.mark.parametrize("experiment", EXPERIMENTS[:3])
def test_studies_save_and_convert(experiment, tmp_path):
    study = experiment()
    study.save(tmp_path / "study.npz")
    assert sy.load(tmp_path / "study.npz") == study
    frame = study.to_pandas()
    for label, row in study.rows.items():
        for name, estimate in row.items():
            assert tuple(frame.loc[label, [name, f"{name}_low", f"{name}_high"]]) == estimate


def test_plots_draw_the_results_and_names_stay_text(tmp_path):
    study = sy.tournament(GAMES[0], {r"$\bad$": "greedy", "<b>": "random"}, 1)
    ax = study.plot(ax=Figure().subplots())
    (row,) = study.rows.values()
    assert [bar.get_width() for bar in ax.patches] == [
        row[f"{n}_wins"].mean for n in ("first", "second")
    ]
    ax.figure.savefig(tmp_path / "plot.svg")
    run = sy.simulate(GAMES[4], 50)
    bars = run.plot(ax=Figure().subplots()).patches
    assert [bar.get_width() for bar in bars] == [s.mean for s in run.summary.rows["win_share"]]
    bars = run.plot("points", ax=Figure().subplots()).patches
    drawn = {round(bar.get_x() + bar.get_width() / 2): round(50 * bar.get_height()) for bar in bars}
    assert drawn == Counter(run.points.tolist())
    with pytest.raises(sy.Error, match="length"):
        run.plot("luck")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sy.pattern_frequencies(GAMES[0], 0), "deals must be from 1"),
        (lambda: sy.pattern_frequencies(GAMES[0], 5, seed=-1), "seed"),
        (lambda: sy.tournament(GAMES[0], "greedy"), "at least two"),
        (lambda: sy.tournament(GAMES[0], ["greedy", "random", "clever"], 10**9), "clever"),
        (lambda: sy.first_player_edge([]), "at least one"),
        (lambda: sy.first_player_edge([GAMES[0]] * 2), "twice"),
        (lambda: sy.find_puzzles(GAMES[1], 18), "from 1 to 17"),
        (lambda: sy.find_puzzles(GAMES[4], 0), "from 1 to 25"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(sy.Error, match=message):
        call()


def test_a_clean_sweep_of_few_deals_is_no_certainty():
    (row,) = sy.tournament(sy.game("puke"), ["random", "expert"], 3).rows.values()
    assert row["first_wins"].mean == 0
    assert row["first_wins"].high > 0.5


def test_the_commands_give_what_python_does(tmp_path):
    saved, drawn = tmp_path / "saved.npz", tmp_path / "drawn.svg"
    commands = [
        "patterns tractor -n 300",
        "tournament doudizhu greedy random -n 100",
        None,
        "puzzles doudizhu --cards 4 -n 60",
    ]
    for command, experiment in zip(commands, EXPERIMENTS, strict=True):
        if command:
            text(f"study {command}", "--save", saved, "--plot", drawn)
            assert sy.load(saved) == experiment()
            assert "<svg" in drawn.read_text(encoding="utf-8")
            drawn.unlink()
            saved.unlink()
    rows = record("study edge zhengshangyou allow=trio -n 50")["rows"]
    study = sy.first_player_edge([GAMES[0], sy.game("zhengshangyou", allow=["trio"])], 50)
    assert rows["allow=trio"]["change"] == list(study.rows.values())[1]["change"]._asdict()
    assert record("study fewest doudizhu 3334567")["plays"] == ["33", "34567"]
    moves = [found["move"] for found in records("study puzzles doudizhu --cards 4 -n 60")]
    assert moves == [str(puzzle.move) for puzzle in EXPERIMENTS[3]()]
    assert "NAME=VALUE" in refusal("study edge puke jokers")
    assert "svg" in refusal("study patterns puke -n 1e12 --plot", tmp_path / "plot.doc")
    assert "No such file" in refusal("study patterns puke -n 1e12 --save", tmp_path / "no" / "file")


@pytest.mark.parametrize("game", ["doudizhu", "tractor"])
def test_puzzles_as_json_are_a_file_of_positions(game, tmp_path):
    file = tmp_path / "puzzles.jsonl"
    file.write_text(text(f"study puzzles {game} --cards 3 -n 200 --seed 4 --json"), "utf-8")
    puzzles = sy.find_puzzles(sy.game(game), 3, 200, seed=4)
    solved = [answer["value"] for answer in records("solve --file", file)]
    assert solved == [sy.solve(puzzle.state).value for puzzle in puzzles] != []
