"""Every error has a code of docs/errors.md, with the facts that the page promises."""

import json
import pickle
import random
import re
from pathlib import Path

import pytest

import fuzz
import shangyou as sy

ROOT = Path(__file__).resolve().parent.parent
ROW = re.compile(r"^\| `([a-z_0-9]+)` \|[^|]+\|([^|]*)\|$", re.M)
PAGE = (ROOT / "docs/errors.md").read_text(encoding="utf-8")
DOCUMENTED = {code: set(re.findall(r"\w+", facts)) for code, facts in ROW.findall(PAGE)}


def sources(pattern):
    return [path.read_text(encoding="utf-8") for path in ROOT.glob(pattern)]


def test_the_page_lists_the_codes_of_the_sources():
    in_cpp = re.compile(r'(?:Error|Fault|Reason(?: \w+)?|must_play)\(\s*"([a-z_0-9]+)",')
    used = {code for text in sources("cpp/**/*.?pp") for code in in_cpp.findall(text)}
    used |= {
        code for text in sources("python/**/*.py") for code in re.findall(r'\bcode="(\w+)"', text)
    }
    assert used == DOCUMENTED.keys()


def refusals():
    calls = list(fuzz.good_calls())
    for trial in range(1500):
        function, *given = calls[trial % len(calls)]
        arguments, keywords = fuzz.spoiled_call(random.Random(trial), function, *given)
        try:
            function(*arguments, **keywords)
        except fuzz.REFUSALS as error:
            yield error
    for name in sy.game_names():
        chance = random.Random(name)
        for state in sy.replay(sy.game(name), 0).states()[:-1]:
            hand = list(state.hands[state.turn])
            for size in [1, 2, 3, 4, 5, 6, 8]:
                at = chance.randrange(len(hand))
                try:
                    state.after(hand[at : at + size])
                except sy.Error as error:
                    yield error


@pytest.mark.filterwarnings("ignore")
def test_errors_have_their_facts_and_keep_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    codes = set()
    for error in refusals():
        if isinstance(error, sy.Error):
            codes.add(error.code)
            assert DOCUMENTED[error.code] <= error.facts.keys(), error
            json.dumps(error.facts)
            error.__cause__ = error.__context__ = None  # once imported, Dask pickles those too
            copy = pickle.loads(pickle.dumps(error))
            assert (type(copy), str(copy), copy.code) == (type(error), str(error), error.code)
            assert repr(copy.facts) == repr(error.facts)
    assert len(codes) > 40
    assert "bad_input" not in codes
