"""Experiments on this machine."""

from pathlib import Path

import ecotone
import numpy as np
import pytest
from conftest import command, digests

SMALL = {"scale": 0.1, "until": 10, "seed": 1}


def test_it_is_the_command_lines_experiment_and_each_can_finish_the_others():
    vary = {"map.edges": ["wrap", "walls"], "animals.wolf.founders": np.array([100, 300])}
    line = "experiment wolf-sheep --scale 0.1 --until 10 --seed 1"
    line += " --vary map.edges=wrap,walls --vary animals.wolf.founders=100,300"
    command(line, "--replicates=1", "--out=runs.db")
    told = []
    result = ecotone.experiment(
        "wolf-sheep", replicates=3, vary=vary, out="runs.db", progress=lambda *counts: told.append(counts), **SMALL
    )
    expected = command(line, "--replicates=3", "--out=other.db")
    assert (result.number, told[0], told[-1]) == (1, (4, 12), (12, 12))
    assert result.digests == digests(expected) == [run.digest for run in result]
    assert result.runs.digest.tolist() == result.digests
    assert (
        [run.arm for run in result[:4]]
        == result.census.arm.unique().tolist()
        == [arm["name"] for arm in expected["arms"]]
    )
    assert result.summary["arms"] == expected["arms"]
    assert "3 replicates of 4 arms" in str(result)


def test_tables_carry_the_arm_and_hold_one_experiment_only():
    ecotone.experiment("wolf-sheep", replicates=1, out="runs.db", **SMALL)
    result = ecotone.experiment(
        "wolf-sheep", replicates=2, vary={"animals.wolf.founders": [0, 500]}, out="runs.db", **SMALL
    )
    wolves = result.census.query("species == 'wolf' and time == 0")
    assert wolves[["arm", "replicate", "alive"]].values.tolist() == [
        [f"animals.wolf.founders={founders}", replicate, founders // 10]
        for replicate in [1, 2]
        for founders in [0, 500]
    ]
    assert (len(result), len(result.runs), len(ecotone.open("runs.db").runs)) == (4, 4, 5)
    assert ecotone.open("runs.db").experiment().digests == result.digests
    assert "&lt;svg" in result._repr_html_()


def test_a_dict_can_hold_a_whole_experiment():
    design = {
        "scenario": "wolf-sheep",
        "sample": {"method": "latin-hypercube", "samples": 3, "ranges": {"animals.wolf.cloning.chance": [0.1, 0.3]}},
    }
    assert sorted(set(ecotone.experiment(design, **SMALL).census.point)) == [1, 2, 3]


def test_failed_runs_raise_after_the_rest_are_saved():
    Path("bad.asc").write_text("ncols 2\nnrows 2\ncellsize 1\n1 2 3")
    with pytest.raises(ecotone.RunsFailedError, match=r"(?s)2 of 4 runs failed.*bad\.asc") as raised:
        ecotone.experiment("island", replicates=2, vary={"map.file": ["", "bad.asc"]}, until=1)
    assert sorted(raised.value.experiment.runs.status) == ["done", "done", "failed", "failed"]


def test_an_error_in_the_progress_function_stops_it_and_loses_nothing():
    def progress(done, _):
        if done:
            raise KeyError("enough")

    with pytest.raises(KeyError):
        ecotone.experiment("wolf-sheep", replicates=100_000, out="runs.db", progress=progress, **SMALL)
    assert 0 < len(ecotone.open("runs.db").experiment()) < 100_000


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"vary": {"evolution": "on"}}, "needs a list"),
        ({"vary": {"evolution": []}}, "needs a list"),
        ({"vary": {"evolution": {"on", "off"}}}, "needs a list"),
        ({"progress": True}, "`progress`"),
        ({"vary": ["evolution"]}, "must be a dict"),
        ({"vary": {"evolution": ["on", "of"]}}, "evolution=of"),
        ({"replicates": 10**7}, "10,000,000 replicates"),
        ({"record": "none"}, "`record`"),
        ({"client": "tcp://127.0.0.1:1"}, "must be a dask.distributed.Client"),
    ],
)
def test_bad_designs_are_refused_before_any_file_is_made(arguments, words):
    with pytest.raises(ecotone.InputError, match=words):
        ecotone.experiment("island", out="runs.db", **arguments)
    assert not Path("runs.db").exists()
