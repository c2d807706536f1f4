"""Bad input raises an error that names the place and the cause."""

import subprocess
from pathlib import Path

import ecotone
import numpy as np
import pytest
from conftest import ECOTONE

LOOP = {}
LOOP["map"] = LOOP


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ({"scenario": "iland"}, ["iland"]),
        ({"scenario": "bad.toml"}, ["bad.toml"]),
        ({"scenario": "island", "set": {"animals.rabit.speed": 3}}, ["island", "--set", "animals.rabit.speed=3"]),
        ({"scenario": "island", "until": "soon"}, ["island", "--until", "soon"]),
        ({"scenario": "island", "map": "bad.toml"}, ["island", "--map", "bad.toml"]),
    ],
)
def test_the_message_is_the_command_lines(arguments, options):
    Path("bad.toml").write_text("format = 1\n[animals.hare]\nfounders = -1\n")
    with pytest.raises(ecotone.InputError) as raised:
        ecotone.run(**arguments)
    done = subprocess.run([ECOTONE, "run", *options], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, f"error: {raised.value}\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seed": -1}, "`seed` must be a whole number"),
        ({"seed": 1.5}, "`seed` must be a whole number"),
        ({"seed": 2**64}, "`seed` must be a whole number"),
        ({"threads": 0}, "`threads` must be"),
        ({"scale": float("nan")}, "`scale` must be a number above 0"),
        ({"record": "all"}, "`record` must be one of"),
        ({"record": "none", "out": "a.db"}, "writes no file"),
        ({"set": "evolution=off"}, "`set` must be a dict"),
        ({"set": {"map.size": None}}, "`map.size` cannot be None"),
        ({"set": {"map": {"relief": np.inf}}}, "`map.relief` cannot be inf"),
        ({"scenario": {"animals": {"hare": {"founders": 1, "sped": 2}}}}, "sped"),
        ({"scenario": LOOP}, "holds itself"),
        ({"scenario": 3}, "a built-in name, a path or a dict"),
        ({"map": np.ones(5)}, "two-dimensional"),
        ({"map": [[1, 2], [3]]}, "two-dimensional"),
        ({"map": np.ones((0, 4))}, "has 0 cells"),
        ({"map": np.broadcast_to(1.0, (100_000, 100_000))}, "10,000,000,000 cells"),
        ({"map": [[1, 2], [3, 1e39]]}, r"\[1, 1\] is infinite"),
        ({"map": np.full((9, 9), np.nan)}, "array-of-heights"),
        ({"map": ecotone.Elevation(np.eye(9), cell_metres=0)}, "`cell_metres`"),
        ({"out": "nowhere/a.db"}, "nowhere"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(ValueError, match=words) as raised:
        ecotone.run(**{"scenario": "island", "until": 1, **arguments})
    assert isinstance(raised.value, ecotone.Error)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda simulation: simulation.animals("rabit"), "no species `rabit`.*\n.*`rabbit`"),
        (lambda simulation: simulation.animals("rabbit", ["wings"]), "no trait `wings`"),
        (lambda simulation: simulation.items("rabbit"), "no kind of item"),
        (lambda simulation: simulation.step(-1), "`ticks`"),
        (lambda simulation: simulation.run_to(0), "already at time"),
        (lambda simulation: simulation.cull("wyvern", 1), "wyvern"),
        (lambda simulation: simulation.set({"map.size": 10}), "cannot change during a run"),
        (
            lambda simulation: simulation.save().database.query("DELETE FROM runs RETURNING run"),
            "only a statement that reads",
        ),
        (lambda simulation: simulation.save().database.query("SELECT * FROM sensus"), "no such table"),
        (lambda simulation: simulation.save().database.query("SELECT * FROM maps"), "`heights` holds bytes"),
        (lambda simulation: simulation.save().database.query("SELECT ?"), "parameters"),
        (lambda simulation: simulation.save().database.query("SELECT :a", {"a": 1}), "must be a list"),
        (lambda simulation: ecotone.resume(simulation.save()), "must be a path"),
        (lambda simulation: simulation.save().database.run(9), "no run 9"),
        (lambda simulation: simulation.save().database.experiment(), "no experiment"),
    ],
)
def test_a_refusal_changes_nothing(act, words):
    simulation = ecotone.Simulation("island", seed=1)
    simulation.step()
    digest = simulation.digest
    with pytest.raises(ecotone.InputError, match=words):
        act(simulation)
    assert simulation.digest == simulation.runs.digest[0] == digest


def test_other_files_are_refused_untouched():
    Path("notes.db").write_text("my notes")
    for act in [ecotone.open, ecotone.resume, lambda path: ecotone.run("island", out=path)]:
        with pytest.raises(ecotone.InputError, match="not an Ecotone run database"):
            act("notes.db")
    with pytest.raises(ecotone.InputError, match=r"missing\.db"):
        ecotone.open("missing.db")
    assert [path.read_text() for path in Path().iterdir()] == ["my notes"]


def test_a_result_does_not_show_the_rows_of_a_new_file_of_the_same_name():
    for make in [ecotone.run, ecotone.experiment]:
        earlier = make("gene", seed=1, until=1, out="runs.db")
        Path("runs.db").unlink()
        make("gene", seed=2, until=1, out="runs.db")
        with pytest.raises(ecotone.InputError, match="has been replaced"):
            earlier.report()
        Path("runs.db").unlink()


def test_warnings_point_at_the_users_line():
    for start in [ecotone.run, ecotone.experiment]:
        with pytest.warns(ecotone.ScenarioWarning, match="no drinkable water") as caught:
            start("animal-farm", until=1, set={"map.shape": "flat", "map.size": 100})
        assert caught[0].filename == __file__
