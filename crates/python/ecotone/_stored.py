"""What a database holds: all of it, one run, or one experiment."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ecotone import _arguments, _native
from ecotone._arguments import FilePath
from ecotone._errors import InputError
from ecotone._file import DatabaseFile
from ecotone._frames import frame
from ecotone._tables import Tables

if TYPE_CHECKING:
    from pandas import DataFrame

_MAX_NUMBER = 2**63 - 1


def open(path: FilePath) -> Database:
    """Opens a run database, which may still be growing."""
    database = Database(DatabaseFile(path))
    _native.query(database.path, "SELECT 1", [])
    return database


class Database(Tables):
    """All the runs of a file. `open` gives one."""

    def __init__(self, file: DatabaseFile) -> None:
        self._file = file

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def experiments(self) -> DataFrame:
        """One row for each experiment, with its plan."""
        return self._table("experiments")

    def query(self, sql: str, parameters: Sequence[float | str | None] = ()) -> DataFrame:
        """The answer to an SQL statement that only reads. Each `?` in it stands for one of the parameters."""
        if isinstance(parameters, str):
            raise InputError("`parameters` must be a list, with one value for each `?`")
        return frame(_native.query(self.path, sql, list(parameters)))

    def run(self, number: int | None = None) -> Run:
        """One run, by default the latest."""
        number = _arguments.optional_whole("number", number, 1, _MAX_NUMBER)
        select = "SELECT run, scenario, seed, time, stopped, digest FROM runs"
        rows = self.query(f"{select} WHERE run = coalesce(?, (SELECT max(run) FROM runs))", [number])
        if rows.empty:
            raise InputError(f"{self.path}: there is no run {number or 1}")
        row = rows.astype(object).where(rows.notna(), None).iloc[0].to_dict()
        return Run(self, row["run"], {str(key): value for key, value in row.items() if key != "run"})

    def experiment(self, number: int | None = None) -> Experiment:
        """One experiment, by default the latest."""
        return Experiment(self, _arguments.optional_whole("number", number, 1, _MAX_NUMBER))

    def report(self) -> str:
        """That of the latest run or, if it is one of an experiment, of that experiment."""
        return _native.report(self.path, None, None)

    def _table(self, name: str) -> DataFrame:
        return self.query(f"SELECT * FROM {name}")

    def _has_report(self) -> bool:
        return False

    def __repr__(self) -> str:
        count = "SELECT (SELECT count(*) FROM runs), (SELECT count(*) FROM experiments)"
        runs, experiments = self.query(count).iloc[0]
        return f"<ecotone.Database {self.path}; runs: {runs}, experiments: {experiments}>"


class Run(Tables):
    """One run that has stopped. Its tables hold its own rows only."""

    def __init__(self, database: Database | None, number: int | None, summary: dict[str, Any], text: str = "") -> None:
        self._database = database
        self._text = text
        self.number = number
        """Its number in its database, unless it was not recorded."""
        self.summary = summary
        """What `ecotone run --json` prints or, for a run that was read from a file, only the attributes here."""
        self.scenario: str = summary["scenario"]
        self.seed: int = summary["seed"]
        self.time: float = summary["time"]
        self.stopped: str | None = summary["stopped"]
        """Why: "time", "extinction", "limit" or "interrupt". None if it is still going, crashed or failed."""
        self.digest: str | None = summary["digest"]
        """A hash of the whole final state. None only for a failed run of an experiment."""

    @property
    def database(self) -> Database:
        """The database that holds it."""
        if self._database is None:
            raise InputError('this run has no tables, because it was made with record="none"')
        return self._database

    def report(self) -> str:
        return _native.report(self.database.path, self.number, None)

    def _table(self, name: str) -> DataFrame:
        return self.database.query(f"SELECT * FROM {name} WHERE run = ?", [self.number])

    def _has_report(self) -> bool:
        return self._database is not None and self.digest is not None

    def __str__(self) -> str:
        return self._text or repr(self)

    def __repr__(self) -> str:
        return f"<ecotone.Run {self.scenario}, seed {self.seed}, time {self.time:g}, digest {self.digest}>"


class Experiment(Tables):
    """The runs of one experiment. Its tables hold their rows only, each with its `arm` and `replicate`.

    It prints as the command line's summary, and iterates over its runs in the order of its plan.
    """

    def __init__(self, database: Database, number: int | None) -> None:
        summary, self._text = _native.findings(database.path, number)
        self.database = database
        self.summary: dict[str, Any] = json.loads(summary)
        """What `ecotone experiment --json` prints: the estimates with their intervals, and the runs."""
        self.number: int = self.summary["experiment"]
        self.seed: int = self.summary["seed"]

    @property
    def digests(self) -> list[str | None]:
        """Those of its runs, in the order of its plan."""
        return [run["digest"] for run in self.summary["runs"]]

    def report(self) -> str:
        return _native.report(self.database.path, None, self.number)

    def _table(self, name: str) -> DataFrame:
        # Runs are numbered as they end, which differs from time to time. This order does not.
        order = "WHERE experiment = ? ORDER BY replicate, point, arm"
        if name == "runs":
            return self.database.query(f"SELECT * FROM runs {order}", [self.number])
        place = "arm, point, replicate" if any(run["point"] for run in self.summary["runs"][:1]) else "arm, replicate"
        return self.database.query(
            f"SELECT {place}, {name}.* FROM runs CROSS JOIN {name} USING (run) {order}", [self.number]
        )

    def __len__(self) -> int:
        return len(self.summary["runs"])

    def __getitem__(self, position: int) -> Run:
        return self.database.run(self.summary["runs"][position]["run"])

    def __iter__(self) -> Iterator[Run]:
        return (self[position] for position in range(len(self)))

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<ecotone.Experiment {self.summary['title']!r}, seed {self.seed}, {self.summary['done']} runs done>"
