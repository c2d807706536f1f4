"""Observations, memories, expressions, layers and parameters, as Python sees them."""

import ecotone
import numpy as np
import pandas as pd
import pytest

STILL = {"founders": 30, "mind": ["rest"], "hunger": False, "thirst": False, "breeding": False, "lifespan": False}


def world(**mouse):
    return {
        "time": {"unit": "steps", "length": 6, "census_every": 2},
        "map": {"shape": "flat", "size": [40, 20], "cell": 1},
        "parameters": {"pace": 1},
        "animals": {"mouse": {**STILL, "memory": {"clock": {"next": "clock + pace"}}, **mouse}},
    }


def test_observations_are_a_table_of_runs_simulations_experiments_and_databases():
    scenario = world(observe={"clock": "clock"})
    run = ecotone.run(scenario, seed=1, set={"parameters.pace": 3}, out="runs.db")
    assert list(run.observations.columns) == ["run", "time", "species", "name", "mean", "sd"]
    assert run.observations[["time", "mean", "sd"]].values.tolist() == [[time, 3 * time, 0] for time in (0, 2, 4, 6)]
    pd.testing.assert_frame_equal(ecotone.open("runs.db").observations, run.observations)

    simulation = ecotone.Simulation(scenario, seed=1)
    simulation.step(3)
    assert simulation.observations["mean"].tolist() == [0, 2, 3]

    result = ecotone.experiment(scenario, vary={"parameters.pace": [1, 2]}, replicates=1, seed=1)
    last = result.observations.query("time == 6")
    assert (last.arm.nunique(), last["mean"].tolist()) == (2, [6, 12])
    assert ecotone.run(world(), seed=1).observations.empty


def test_an_intervention_changes_a_parameter_for_the_run_and_for_questions():
    simulation = ecotone.Simulation(world(), seed=1)
    simulation.step(2)
    simulation.set({"parameters.pace": 10})
    simulation.step(2)
    assert set(simulation.evaluate("mouse", "clock")) == {22}
    assert set(simulation.evaluate("mouse", "pace")) == {10}
    with pytest.raises(ecotone.InputError, match=r"(?s)no parameter `pase`.*pace"):
        ecotone.run(world(), set={"parameters.pase": 2})


def test_questions_follow_a_scheduled_change():
    simulation = ecotone.Simulation({**world(), "events": {"hurry": {"at": 2, "set": {"parameters.pace": 5}}}}, seed=1)
    simulation.step(3)
    assert set(simulation.evaluate("mouse", "pace")) == {5}


def test_animals_have_their_memories_signals_and_outputs():
    network = {"inputs": ["x / 40"], "outputs": ["urge"]}
    simulation = ecotone.Simulation(world(signals={"squeak": {"when": "x < 20"}}, network=network), seed=1)
    simulation.step(2)
    mice = simulation.animals("mouse")
    assert set(mice["memory.clock"]) == {2}
    assert mice["signals.squeak"].tolist() == (mice.x < 20).tolist()
    assert mice["network.urge"].nunique() == 30
    assert mice["network.urge"].tolist() == simulation.evaluate("mouse", "urge").tolist()


def test_an_expression_lines_up_with_the_animals_and_leaves_the_run_alone():
    near = {"animals.rabbit.senses.near": {"of": ["rabbit"], "within": 30}, "animals.rabbit.observe.n": "near.count"}
    asked, unasked = (ecotone.Simulation("island", seed=1, set=near, record="none") for _ in range(2))
    for _ in range(4):
        asked.step(50)
        rabbits = asked.animals("rabbit")
        distances = np.hypot(*(np.subtract.outer(*[rabbits[axis].to_numpy()] * 2) for axis in "xy"))
        assert asked.evaluate("rabbit", "near.count").tolist() == ((distances <= 30).sum(axis=1) - 1).tolist()
        assert asked.evaluate("rabbit", "id").tolist() == rabbits.id.tolist()
        assert len(set(asked.evaluate("rabbit", "random()"))) == len(rabbits)
    unasked.step(200)
    assert asked.digest == unasked.digest
    asked.cull("fox", share=1)
    assert asked.evaluate("fox", 1).shape == (0,)


def test_a_layer_is_an_array_with_the_north_first():
    layers = {"slope": "x + 100 * y", "coarse": {"value": "time", "cell": 10}}
    simulation = ecotone.Simulation({**world(), "layers": layers}, seed=1)
    y, x = np.mgrid[0.5:20, 0.5:40]
    np.testing.assert_array_equal(simulation.layer("slope"), x + 100 * y)
    simulation.step(3)
    assert simulation.layer("coarse").shape == (2, 4)
    assert set(simulation.layer("coarse").flat) == set(simulation.evaluate("mouse", "coarse"))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda own: own.evaluate("mouse", "clok + 1"), r"(?s)`clok`.*`clock`"),
        (lambda own: own.evaluate("mose", "1"), r"(?s)no species `mose`.*`mouse`"),
        (lambda own: own.evaluate("mouse", ["x"]), "must be an expression"),
        (lambda own: own.layer("scent"), r"(?s)no layer `scent`.*has none"),
        (lambda own: own.layer(0), "must be text"),
    ],
)
def test_a_bad_question_is_explained(ask, message):
    with pytest.raises(ecotone.InputError, match=message):
        ask(ecotone.Simulation(world(), record="none"))


def test_a_value_that_is_no_number_is_an_error_after_the_run_is_saved():
    scenario, cause = world(hazards={"root": "0 * sqrt(2 - clock)"}), r"(?s)stopped at .*3.*hazards\.root"
    with pytest.raises(ecotone.InputError, match=cause):
        ecotone.run(scenario, seed=1, out="runs.db")
    stored = ecotone.open("runs.db").run()
    assert (stored.stopped, stored.time) == ("undefined", 3)

    simulation = ecotone.Simulation(scenario, seed=1)
    for _ in range(2):
        with pytest.raises(ecotone.InputError, match=cause):
            simulation.step(10)
    assert (simulation.stopped, simulation.tick, simulation.digest) == ("undefined", 3, stored.digest)
    assert np.isnan(simulation.evaluate("mouse", "sqrt(2 - clock)")).all()
