"""The package as a guest in a process: the GIL, Ctrl-C, the command, the stubs."""

import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import ecotone
import pytest
from conftest import ECOTONE, unix_only, wait_for

ENDLESS = "'wolf-sheep', seed=1, until=10**8, set={'time.stop_at': 'never', 'time.census_every': 100}, record='census'"


def has_run_for_a_while():
    try:
        return ecotone.open("runs.db").run().time > 0
    except ecotone.InputError:
        return False


@unix_only
def test_other_threads_go_on_during_a_run_and_ctrl_c_saves_it(start):
    # The interrupt comes from a Python thread, which therefore has to get the GIL while the run goes on.
    script = f"""
import os, signal, threading, time, ecotone
def interrupt():
    while not os.path.exists('now'):
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=interrupt).start()
ecotone.run({ENDLESS}, out='runs.db')
"""
    process = start(sys.executable, "-c", script)
    wait_for(has_run_for_a_while)
    Path("now").touch()
    assert process.communicate(timeout=120)[1].endswith("KeyboardInterrupt\n")
    stored = ecotone.open("runs.db").run()
    assert stored.stopped == "interrupt"
    assert ecotone.resume("runs.db", until=stored.time + 5).time == stored.time + 5


@unix_only
@pytest.mark.parametrize(
    "work",
    [
        f"ecotone.experiment({ENDLESS})",
        "database.query('WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n')",
        "simulation.step(10**8)",
    ],
)
def test_ctrl_c_ends_other_long_work(start, work):
    script = f"""
import os, signal, threading, ecotone
simulation = ecotone.Simulation('wolf-sheep', set={{'time.stop_at': 'never'}}, record='census')
database = simulation.save().database
try:
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    {work}
except KeyboardInterrupt:
    simulation.step()
    print('usable', len(simulation.runs))
"""
    assert start(sys.executable, "-c", script).communicate(timeout=120) == ("usable 1\n", "")


@unix_only
def test_the_command_serves_the_viewer_and_ends_quietly(start):
    process = start(ECOTONE, "view", "island", "--no-open", "--port", "0")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(process.stdout.readline().strip()) as page:
        assert b"<title>Ecotone" in page.read()
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == 0
    assert ecotone.open("island.db").run().stopped == "interrupt"


def test_the_module_is_the_command_and_starts_without_pandas():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "ecotone", "--version"], capture_output=True, text=True
    )
    assert done.stdout == f"ecotone {ecotone.__version__}\n"
    assert "pandas" not in done.stderr
    assert "distributed" not in done.stderr
    misuse = subprocess.run([sys.executable, "-m", "ecotone", "run"], capture_output=True, text=True)
    assert (misuse.returncode, "Usage: ecotone run" in misuse.stderr) == (2, True)


def test_the_stub_matches_the_native_module():
    Path("mypy.ini").write_text("[mypy]\nignore_missing_imports = True\n")
    words = ["-m", "mypy.stubtest", "--mypy-config-file", "mypy.ini", "ecotone._native"]
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
