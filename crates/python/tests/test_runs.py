"""A run from Python is the command line's run, however its scenario and map are given."""

import gc
import html
import pickle
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import ecotone
import numpy as np
import pandas as pd
import pytest
from conftest import command

MEADOW = {
    "map": {"size": 200, "lakes": 2},
    "plants": {"clover": {"founders": 50}},
    "animals": {"héron": {"founders": np.int64(20), "eats": ("clover",), "speed": np.float32(3.1), "lifespan": "9h"}},
}
MEADOW_TOML = """format = 1
map = { size = 200, lakes = 2 }
plants.clover.founders = 50
animals."héron" = { founders = 20, eats = ["clover"], speed = 3.1, lifespan = "9h" }
"""


def hill():
    rows, columns = np.mgrid[-1:1:60j, -1:1:90j]
    return (80 * (0.8 - np.hypot(rows, columns - 0.1)) + 5 * rows).astype(np.float32)


def test_options_mean_what_they_do_on_the_command_line():
    run = ecotone.run("animal-farm", seed=1, until="1.5min", set={"evolution": "off"}, scale=0.5, threads=2)
    expected = command("run animal-farm --seed 1 --until 90 --set evolution=off --scale 0.5 --out own.db")
    assert (run.digest, run.seed, run.time, run.stopped) == (expected["digest"], 1, 90, "time")
    assert run.summary["species"] == expected["species"]
    for table in ["census", "settings", "lives", "genes"]:
        pd.testing.assert_frame_equal(getattr(run, table), getattr(ecotone.open("own.db"), table))


def test_a_dict_and_a_file_give_one_run():
    Path("meadow.toml").write_text(MEADOW_TOML, encoding="utf-8")
    runs = [ecotone.run(scenario, seed=2, until=30) for scenario in [MEADOW, "meadow.toml", Path("meadow.toml")]]
    assert {run.digest for run in runs} == {command("run meadow.toml --seed 2 --until 30")["digest"]}
    assert ecotone.run({"extends": "meadow.toml"}, seed=2, until=30).digest == runs[0].digest


@pytest.mark.parametrize("text", ["12", "true", "a, b", "[x]", "{", ' "q" \\ \n', "1979-05-27", "-", "", "é", "0x1f"])
def test_text_stays_text(text):
    run = ecotone.run(MEADOW, until=0, set={"description": text})
    assert run.runs.description[0].strip() == text.strip()


@pytest.mark.filterwarnings("ignore::ecotone.ScenarioWarning")
def test_an_array_is_the_same_map_as_a_file_of_its_heights():
    heights = hill()
    heights[:3, :3] = np.nan
    header = "ncols 90\nnrows 60\nxllcorner 0\nyllcorner 0\ncellsize 4\nnodata_value -9999"
    np.savetxt("hill.asc", np.nan_to_num(heights, nan=-9999), fmt="%.9g", header=header, comments="")
    expected = command("run island --seed 1 --until 10 --map hill.asc --set map.scale=true --record none")["digest"]
    masked = np.ma.masked_equal(np.nan_to_num(heights, nan=1234), 1234)
    for same in [
        heights,
        np.asfortranarray(heights, dtype=">f8"),
        masked[None],
        pd.DataFrame(heights),
        heights.tolist(),
    ]:
        terrain = ecotone.Elevation(same, cell_metres=4)
        assert ecotone.run("island", seed=1, until=10, map=terrain, set={"map.scale": True}).digest == expected


@pytest.mark.filterwarnings("ignore::ecotone.ScenarioWarning")
def test_the_first_row_of_an_array_is_the_north():
    ramp = np.linspace(50, -10, 40)[:, None] * np.ones(40)
    simulation = ecotone.Simulation("island", seed=1, map=ramp, set={"map.crop": False})
    terrain = simulation.terrain
    assert terrain.heights[0].mean() > terrain.heights[len(terrain.heights) // 2].mean()
    assert (terrain.cover[-1] == terrain.COVERS.index("sea")).all()
    rabbits = simulation.animals("rabbit")
    assert (terrain.cover[(rabbits.y // terrain.cell).astype(int), (rabbits.x // terrain.cell).astype(int)] == 0).all()


def test_tables_equal_what_another_sqlite_client_reads():
    ecotone.run("island", seed=1, until=20, out="runs.db")
    second = ecotone.run("island", seed=2, until=150, out="runs.db")
    database = ecotone.open("runs.db")
    assert (second.number, database.run().digest, database.run(1).seed) == (2, second.digest, 1)
    with closing(sqlite3.connect("runs.db")) as connection:
        for table in ["runs", "census", "deaths", "traits", "generations", "lives", "genes", "species", "loci"]:
            expected = connection.execute(f"SELECT * FROM {table} WHERE run = 2").fetchall()
            own = getattr(second, table)
            assert expected
            assert list(own.astype(object).where(own.notna(), None).itertuples(index=False, name=None)) == expected
    assert second.lives.mother.dtype == "Int64"
    assert database.query("SELECT seed, seed / 4.0 AS seed FROM runs WHERE run > ?", [np.int64(1)]).values.tolist() == [
        [2, 0.5]
    ]
    assert database.query("SELECT 1 AS a UNION ALL SELECT 2.5 UNION ALL SELECT 'x'").a.tolist() == ["1", "2.5", "x"]
    assert list(database.measures.columns) == ["run", "time", "species", "gene", "measure", "value"]


def test_resume_goes_on_to_the_same_end():
    ecotone.run("island", seed=1, until=15, out="runs.db")
    assert ecotone.resume("runs.db", until=40).digest == ecotone.run("island", seed=1, until=40, record="none").digest
    assert ecotone.resume("runs.db").census.time.max() == 40


def test_a_run_without_out_leaves_no_file_and_survives_pickling():
    run = ecotone.run(MEADOW, until=5)
    path, census, pickled = run.database.path, run.census, pickle.dumps(run)
    assert ecotone.run(MEADOW, until=5, seed=run.seed).digest == run.digest
    del run
    gc.collect()
    assert not path.parent.exists()
    assert not list(Path().iterdir())
    pd.testing.assert_frame_equal(pickle.loads(pickled).census, census)


def test_a_temporary_database_can_be_kept_but_replaces_nothing():
    run = ecotone.run("island", until=5)
    kept = run.database.copy_to("kept.db").run()
    assert (kept.digest, kept.notes) == (run.digest, ecotone.run("island", until=0, seed=run.seed, record="none").notes)
    assert "Generated" in kept.notes[0]
    with pytest.raises(ecotone.InputError, match="exists already"):
        run.database.copy_to("kept.db")


def test_a_notebook_gets_the_report_in_a_frame_that_text_cannot_leave():
    run = ecotone.run("island", seed=1, until=30, set={"title": '"></iframe><script>alert(1)</script>'})
    page = re.fullmatch(r'<iframe [^>]* sandbox [^>]*srcdoc="([^"<>]*)"></iframe>', run._repr_html_())[1]
    assert html.unescape(page) == run.report()
    assert "<svg" in run.report()
    assert "<script" not in run.report()
    assert ecotone.run("island", until=1, record="none")._repr_html_() is None


def test_scenarios_are_those_of_the_command_line():
    assert ecotone.scenarios() == {entry["name"]: entry["title"] for entry in command("scenarios")}
