import json
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
ECOTONE = str(Path(sysconfig.get_path("scripts"), "ecotone"))

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(line, *more):
    """What the installed command prints with --json."""
    done = subprocess.run([ECOTONE, *line.split(), *more, "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def digests(summary):
    return [run["digest"] for run in summary["runs"]]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


@pytest.fixture
def start():
    """Starts programs that hear Ctrl-C, and ends any that outlive the test."""
    started = []

    def hear_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    def start(*words):
        setup = None if sys.platform == "win32" else hear_interrupts
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(words, text=True, preexec_fn=setup, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
