"""Stepping, looking and intervening."""

import gc
from concurrent.futures import ThreadPoolExecutor

import ecotone
import pandas as pd
import pytest
from conftest import command


def test_stepping_and_looking_end_as_a_whole_run_does():
    simulation = ecotone.Simulation("island", seed=1)
    for ticks in [1, 0, 36, 63]:
        simulation.step(ticks)
        assert len(simulation.animals("rabbit")) == simulation.alive["rabbit"]
        assert simulation.census.time.max() == simulation.time
    assert simulation.tick == 100
    simulation.run_to("160s")
    whole = ecotone.run("island", seed=1, until=160)
    assert simulation.digest == whole.digest
    for table in ["census", "deaths", "traits", "lives"]:
        pd.testing.assert_frame_equal(getattr(simulation, table), getattr(whole, table))


def test_animals_agree_with_the_database_and_are_in_the_scenarios_units():
    simulation = ecotone.Simulation("animal-farm", seed=1, set={"animals.chicken.founder_age": 250})
    simulation.step(5)
    before = simulation.animals("chicken", ["hunger.drain"]).set_index("id")
    simulation.step()
    chickens = simulation.animals("chicken").set_index("id")
    lives = simulation.lives.set_index("id").loc[chickens.index]
    assert chickens.index.is_monotonic_increasing
    assert (chickens.sex == lives.sex).all()
    assert chickens.age.to_numpy() == pytest.approx(251.2)
    assert set(chickens.stage) == {"adult"}
    assert before["hunger.drain"].to_numpy() == pytest.approx(0.05)
    assert chickens["genes.speed"].mean() == pytest.approx(
        simulation.traits.query("species == 'chicken' and trait == 'speed'")["mean"].iloc[-1]
    )
    assert (chickens.speed - chickens["genes.speed"]).to_numpy() == pytest.approx(4.35, abs=1e-5)
    walked = ((chickens.x - before.x) ** 2 + (chickens.y - before.y) ** 2) ** 0.5
    assert (walked / chickens.speed).median() == pytest.approx(0.2, abs=1e-3)
    assert len(simulation.items("grain")) == simulation.census.query("species == 'grain'").alive.iloc[-1]


@pytest.mark.parametrize("name", ecotone.scenarios())
def test_every_built_in_scenario_can_be_looked_at(name):
    simulation = ecotone.Simulation(name, seed=1, scale=0.003 if name.startswith("million") else None, record="none")
    simulation.step(3)
    for species, alive in simulation.alive.items():
        animals = simulation.animals(species)
        assert len(animals) == alive
        assert animals.columns.is_unique


def test_interventions_are_logged_so_that_the_log_repeats_the_run():
    with ecotone.Simulation("island", seed=1, out="runs.db") as simulation:
        simulation.step(10)
        rabbits = simulation.alive["rabbit"]
        assert simulation.cull("rabbit", 7) == 7
        assert simulation.release("rabbit", 3, sex="female", age="100s") == 3
        assert simulation.alive["rabbit"] == rabbits - 4
        simulation.step(10)
        simulation.set({"animals.rabbit.hunger.drain": 0.5})
        assert simulation.animals("rabbit", "hunger.drain")["hunger.drain"].to_numpy() == pytest.approx(0.5)
        assert simulation.catastrophe(animals="30%", plants=0) > 0
        simulation.raise_sea(1)
        simulation.step(10)

    stored = ecotone.open("runs.db")
    assert stored.runs[["status", "time", "until"]].values.tolist() == [["done", 30, 30]]
    assert stored.events.action.tolist() == ["cull", "release", "set", "catastrophe", "raise_sea"]
    again = ecotone.Simulation("island", seed=1, record="none")
    for row in stored.commands.itertuples():
        again.run_to(row.time)
        again.intervene(row.command)
    again.run_to(simulation.time)
    assert again.digest == simulation.digest == stored.run().digest
    again.run_to(40)
    assert command("resume runs.db --until 40")["digest"] == again.digest


def test_scheduled_events_are_not_warned_of_since_it_has_no_planned_end():
    cull = {"at": 2, "cull": {"species": "fox", "count": 1}}
    simulation = ecotone.Simulation({"extends": "island", "events": {"hunt": cull}})
    simulation.step(3)
    assert simulation.events.event.tolist() == ["hunt"]


def test_a_simulation_that_is_dropped_saves_first():
    simulation = ecotone.Simulation("island", seed=1, out="runs.db")
    simulation.step(3)
    digest = simulation.digest
    del simulation
    gc.collect()
    assert ecotone.open("runs.db").run().digest == digest


def test_an_extinction_stops_it_and_a_release_starts_it_again():
    simulation = ecotone.Simulation("animal-farm", seed=1)
    simulation.catastrophe(animals=1, plants=0)
    simulation.step(5)
    assert (simulation.stopped, simulation.tick, len(simulation.animals("dog"))) == ("extinction", 0, 0)
    assert simulation.runs.stopped[0] == "extinction"
    simulation.release("dog", 2)
    simulation.step(5)
    assert (simulation.stopped, simulation.tick, simulation.runs.stopped[0]) == (None, 5, "time")


def test_threads_can_share_one_simulation():
    simulation = ecotone.Simulation("island", seed=1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (simulation.step(5), simulation.animals("fox")), range(20)))
    alone = ecotone.Simulation("island", seed=1)
    alone.step(100)
    assert simulation.digest == alone.digest
