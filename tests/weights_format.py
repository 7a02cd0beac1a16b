"""Files of weights, taken apart and made from the description in net/weights.hpp."""

import struct
from hashlib import shake_128
from typing import NamedTuple

import numpy as np

import shangyou as sy

MAGIC, BLOCK, HIDDEN = b"shangyou weights", 128, 32
# The rows, width and heads of the actor and the critic in version 1.
FIRST_DIMENSIONS = {
    "zhengshangyou": [(2695, 128, 8), (3364, 256, 8)],
    "doudizhu": [(2695, 128, 8), (3364, 256, 8)],
    "puke": [(2612, 128, 8), (3032, 256, 8)],
    "shengji": [(5735, 128, 6), (1613, 256, 4)],
}


class Network(NamedTuple):
    """Where the parts of a network lie in a file of version 2."""

    dimensions: slice
    hash: slice
    weights: slice


def built_in(game):
    return sy._core.trainer(game, 1, 0, False, False, "belief").weights()


def networks_in(data):
    found, at = {}, 21 + data[20]
    for name in ("actor", "critic", "belief"):
        rows, width, heads, outputs = struct.unpack_from("<4i", data, at)
        head = (width + outputs) * HIDDEN * 2 + (HIDDEN + outputs) * 4
        end = at + 24 + rows * width // BLOCK * (1 + BLOCK) + heads * head
        found[name] = Network(slice(at, at + 16), slice(at + 16, at + 24), slice(at + 24, end))
        at = end
    assert at + 8 == len(data)
    return found


def with_checksum(body):
    value = 0xCBF29CE484222325
    for byte in body:
        value = (value ^ byte) * 0x100000001B3 & 0xFFFF_FFFF_FFFF_FFFF
    return bytes(body) + struct.pack("<Q", value)


def changed(data, where, new):
    """With the checksum put right."""
    body = bytearray(data[:-8])
    body[where] = new
    return with_checksum(body)


def with_blank_belief(data):
    where = networks_in(data)["belief"].weights
    return changed(data, where, bytes(where.stop - where.start))


def _noise(seed, *shape):
    """From -32 to 31, and the same with any NumPy."""
    drawn = np.frombuffer(shake_128(seed.encode()).digest(int(np.prod(shape))), np.int8)
    return (drawn >> 2).reshape(shape)


def _noisy_networks(name):
    """For the actor and the critic: the first layer, and each head's hidden and output weights."""
    for rows, width, heads in FIRST_DIMENSIONS[name]:
        hidden = 8 * _noise(f"hidden {width}", heads, width * HIDDEN).astype("<i2")
        output = 8 * _noise(f"output {width}", heads, 2 * HIDDEN).astype("<i2")
        yield _noise(f"first {width}", rows, width), list(zip(hidden, output, strict=True))


def noisy_weights(name):
    """A file of version 1, whose weights are noise and whose biases are 0."""
    parts = [MAGIC, struct.pack("<IB", 1, len(name)), name.encode()]
    for first, heads in _noisy_networks(name):
        parts.append(struct.pack("<3i", *first.shape, len(heads)))
        parts.append(np.insert(first.reshape(-1, BLOCK), 0, 1, axis=1).tobytes())  # steps of 1
        for hidden, output in heads:
            parts += [hidden.tobytes(), bytes(4 * HIDDEN), output.tobytes(), bytes(4 * 2)]
    return b"".join(parts)


def noisy_trainer(name, deals_done):
    """A saved trainer of version 1 with the same weights, as train/trainer.cpp describes it."""
    parts = [struct.pack("<Q", deals_done)]
    for first, heads in _noisy_networks(name):
        floats = [first.ravel() / 512]
        for hidden, output in heads:
            floats += [hidden / 1024, np.zeros(HIDDEN), output / 1024, np.zeros(16)]
        weights = np.concatenate(floats).astype("<f4").tobytes()
        parts += [weights, bytes(2 * len(weights))]  # and Adam's two averages
    return b"".join(parts)
