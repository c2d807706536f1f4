"""Where a database lies: at the user's path, or in a temporary folder that goes with the last object that needs it."""

from __future__ import annotations

import os
import shutil
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path

from ecotone._arguments import FilePath


class DatabaseFile:
    def __init__(self, path: FilePath | None) -> None:
        self.is_temporary = path is None
        if path is None:
            folder = tempfile.mkdtemp(prefix="ecotone-")
            finalize(self, lambda: shutil.rmtree(folder, ignore_errors=True))
            path = Path(folder, "runs.db")
        # Absolute, so that it is still found after a change of the working folder.
        self.path = Path(path).absolute()

    def __reduce__(self) -> tuple[Callable[..., DatabaseFile], tuple[object, ...]]:
        """A temporary file travels whole, so that a result can come back from another process."""
        return (_with_contents, (self.path.read_bytes(),)) if self.is_temporary else (DatabaseFile, (self.path,))


def _with_contents(contents: bytes) -> DatabaseFile:
    file = DatabaseFile(None)
    file.path.write_bytes(contents)
    return file


def finalize(owner: object, last_act: Callable[[], object]) -> None:
    """Acts when an object goes or the program ends, but not in a forked child, which only has a copy."""
    process = os.getpid()
    weakref.finalize(owner, lambda: last_act() if os.getpid() == process else None)
