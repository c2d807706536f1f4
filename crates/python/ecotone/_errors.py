"""What is raised and warned of. The messages are those of the command line."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecotone._stored import Experiment


class Error(Exception):
    """Something could not be done, as on a full disk. The message names the place and the cause."""

    __module__ = "ecotone"


class InputError(Error, ValueError):
    """A scenario, a map, a database or an argument is wrong."""

    __module__ = "ecotone"


class RunsFailedError(Error):
    """Some runs of an experiment failed. The others are saved, and `experiment` holds them all."""

    __module__ = "ecotone"
    experiment: Experiment


class ScenarioWarning(UserWarning):
    """Something is allowed, but is unlikely to be meant."""

    __module__ = "ecotone"


def warn(messages: Iterable[str], *, depth: int) -> None:
    """`depth` counts the package's own functions between the user's line and this one."""
    for message in messages:
        warnings.warn(message, ScenarioWarning, stacklevel=depth + 2)
