"""What is raised and warned of. The messages are those of the command line."""

from __future__ import annotations

import warnings
from collections.abc import Iterable


class Error(Exception):
    """Something could not be done, as on a full disk. The message names the place and the cause."""

    __module__ = "ecotone"


class InputError(Error, ValueError):
    """A scenario, a map, a database or an argument is wrong."""

    __module__ = "ecotone"


class ScenarioWarning(UserWarning):
    """Something is allowed, but is unlikely to be meant."""

    __module__ = "ecotone"


def warn(messages: Iterable[str], *, depth: int) -> None:
    """`depth` counts the package's own functions between the user's line and this one."""
    for message in messages:
        warnings.warn(message, ScenarioWarning, stacklevel=depth + 2)
