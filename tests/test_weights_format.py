"""Damaged files of weights are refused, and those of release 0.2 still play and train."""

import random
import struct
from pathlib import Path

import numpy as np
import pytest

import shangyou as sy
import weights_format as files
from shangyou._runs import storage
from shangyou._runs.weights import with_weights

DOU_DIZHU = sy.game("doudizhu")
NETWORKS = ["actor", "critic", "belief"]

# What release 0.2.0 plays in `first_moves` with `noisy_weights`.
PLAYED_BY_0_2 = {
    "zhengshangyou": "QQKKAA,pass,pass,3334,pass,7772,pass,pass,6999,pass,pass,T,pass,R,pass,pass",
    "doudizhu": "TTTJJ,pass,88AAA,pass,pass,T,2,R,pass,pass,3336,pass,pass,99,pass,KK",
    "puke": "8R,pass,pass,pass,pass,8,9,T,J,A,pass,2,R,pass,pass,pass",
    "shengji": "JS,7S,QS,3S,QH,TH,6H,KH,3D,3D,4D,QD,KD,8D,5D,7D",
    "tractor": (
        "TD TD,3D 7D,7D AD,5D KD,JH,3H,KH,8H,AS,KS,QS,KS,"
        "QC QC KC KC AC AC,TC JC 2C B B R,4C 6C 7C 8C 8C 9C,3C 5C 5C 6C 9C JC"
    ),
}


@pytest.fixture(scope="module")
def good():
    return files.built_in(DOU_DIZHU)


def refusal(data):
    with pytest.raises(sy.Error) as caught:
        sy.choose(DOU_DIZHU.deal(0).view(0), with_weights("expert:ours.net", bytes(data)))
    return caught.value


def first_moves(name, policy):
    moves = sy.replay(sy.game(name), 0, policy, seed=1).moves[:16]
    return ",".join(map(str, moves))


def test_the_file_is_as_described(good):
    assert good.startswith(files.MAGIC + b"\2\0\0\0\10doudizhu")
    assert list(files.networks_in(good)) == NETWORKS
    assert files.with_checksum(good[:-8]) == good
    assert sy.simulate(DOU_DIZHU, 1, with_weights("expert:ours.net", good)).deals == 1


def test_a_flipped_or_zeroed_byte_is_refused_wherever_it_is(good):
    rng, places = random.Random(0), [*range(29), *range(len(good) - 12, len(good))]
    for network in files.networks_in(good).values():
        weights = range(len(good))[network.weights]
        places += [*range(network.dimensions.start, weights[2]), *rng.sample(weights, 25)]
    for at in places:
        for byte in {good[at] ^ 1 << rng.randrange(8), 0} - {good[at]}:
            code = refusal(good[:at] + bytes([byte]) + good[at + 1 :]).code
            assert code == "damaged" or at < 20, at  # before that lie the mark and the version


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a file of weights"),
        (lambda data: data[:18], "cut short"),
        (lambda data: data[:24], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"0", "checksum is wrong"),
        (lambda data: data[:4096] + bytes(4096) + data[8192:], "checksum is wrong"),
        (lambda data: data[:16] + b"\3" + data[17:], "version 3"),
        (lambda data: data[:16] + b"\1" + data[17:], "out of range|other features"),
        (lambda data: files.with_checksum(data), "goes on"),
        (lambda data: files.changed(data, slice(-4, None), b"\x7f" * 4), "out of range"),
        (lambda data: files.built_in(sy.game("puke")), "not trained for doudizhu"),
    ],
)
def test_other_damage_is_named(good, damage, message):
    with pytest.raises(sy.Error, match=message):
        raise refusal(damage(good))


@pytest.mark.parametrize("network", NETWORKS)
def test_weights_for_other_features_are_refused(good, network):
    where = files.networks_in(good)[network]
    assert refusal(files.changed(good, where.hash, good[where.hash][::-1])).code == "other_features"


@pytest.mark.parametrize("index", range(4), ids=["rows", "width", "heads", "outputs"])
def test_a_network_larger_than_this_releases_is_refused(good, index):
    where = files.networks_in(good)["belief"].dimensions
    dimensions = list(struct.unpack("<4i", good[where]))
    dimensions[index] += 1
    larger = files.changed(good, where, struct.pack("<4i", *dimensions))
    assert refusal(larger).code == "other_features"


@pytest.mark.parametrize("name", PLAYED_BY_0_2)
def test_a_file_of_version_1_plays_as_it_did(name, tmp_path):
    path = tmp_path / "old.net"
    path.write_bytes(files.noisy_weights(name.replace("tractor", "shengji")))
    assert first_moves(name, f"expert:{path}") == PLAYED_BY_0_2[name]
    state = sy.game(name).deal(0)
    assert state.is_legal(sy.choose(state.view(state.turn), f"search:2:{path}"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"0", "goes on"),
        (lambda data: data[:-4] + b"\x7f" * 4, "out of range"),
    ],
)
def test_a_damaged_file_of_version_1_is_refused(damage, message):
    assert message in str(refusal(damage(files.noisy_weights("doudizhu"))))


def resumed_from_0_2(game, folder, deals, done, afresh):
    """Trains on from a checkpoint of that release. Returns the path of the weights."""
    run = {"game": storage.game_fields(game), "deals": deals, "seed": 0, "afresh": afresh}
    curve = [[deals * stage // 10, 0.5, 0.4, 0.6] for stage in range(1, 10 * done // deals + 1)]
    state = np.frombuffer(files.noisy_trainer(game.name, done), np.uint8)
    checkpoint, path, told = folder / "checkpoint", folder / "ours.net", []
    storage.save(checkpoint, "training", {"run": run, "curve": curve}, {"state": state}, "0.2.0")
    study = sy.train(game, path, deals, afresh=afresh, checkpoint=checkpoint, progress=told.append)
    assert study.rows[str(deals // 10)]["win_share"].mean == 0.5
    assert told[-1] == deals
    return path


@pytest.mark.parametrize("name", ["doudizhu", "shengji"])
def test_a_finished_training_of_release_0_2_keeps_its_play_and_learns_a_belief(name, tmp_path):
    game = sy.game(name)
    path = resumed_from_0_2(game, tmp_path, 2000, 2000, afresh=True)
    assert first_moves(name, f"expert:{path}") == PLAYED_BY_0_2[name]
    ours, untrained = path.read_bytes(), sy._core.trainer(game, 2000, 0, True, True, None).weights()
    belief = files.networks_in(ours)["belief"].weights
    assert ours[belief] != untrained[belief]


def test_an_unfinished_training_of_release_0_2_goes_on_from_its_weights(tmp_path):
    path = resumed_from_0_2(DOU_DIZHU, tmp_path, 1000, 900, afresh=False)
    ours, noisy = path.read_bytes(), files.noisy_weights("doudizhu")
    actor = files.networks_in(ours)["actor"]
    starts = [(ours, actor.weights.start), (noisy, actor.dimensions.start + 12)]
    first_rows = [np.frombuffer(data, np.int8, 100_000, start) for data, start in starts]
    assert np.corrcoef(first_rows)[0, 1] > 0.99


def test_the_shipped_files_are_the_built_in_networks(tmp_path):
    copy = tmp_path / "Mixed Case.net"
    copy.write_bytes((Path(__file__).parents[1] / "cpp/weights/doudizhu.net").read_bytes())
    ours = sy.simulate(DOU_DIZHU, 50, f"expert:{copy}")
    assert np.array_equal(ours.length, sy.simulate(DOU_DIZHU, 50, "expert").length)
    ours.save(tmp_path / "run")
    assert sy.load(tmp_path / "run").replay(3) == ours.replay(3)
