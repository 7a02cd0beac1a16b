"""What a log of every move, or a policy on arrays, adds to an expert's run on one thread."""

import itertools
import time

import pytest

import shangyou as sy

pytestmark = pytest.mark.benchmark(group="runs", timer=time.process_time)
ON_ARRAYS = sy.ArrayPolicy(lambda step: step.best(step.scores), scores="expert")


@pytest.mark.parametrize("name", ["doudizhu", "zhengshangyou", "tractor"])
@pytest.mark.parametrize("way", ["plain", "logged", "to Parquet", "on arrays"])
def test_runs(measure, scaled, tmp_path, name, way):
    policy = ON_ARRAYS if way == "on arrays" else "expert"
    log = {"logged": True, "to Parquet": tmp_path / "moves.parquet"}.get(way, False)
    seeds = itertools.count(1)  # the expert's solver would remember the endings of a repeated deal

    def work():
        run = sy.simulate(sy.game(name), scaled(8192), policy, next(seeds), 1, log=log)
        return {f"{name}, {way}": run.deals}

    sy.simulate(sy.game(name), 1, policy, log=log)  # the first log imports pyarrow
    measure(work)
