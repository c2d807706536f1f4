"""A scenario, with its changes and its map, in any of the forms that Python can give them."""

from __future__ import annotations

import math
import numbers
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias, Union

from ecotone import _arguments, _native
from ecotone._arguments import FilePath
from ecotone._errors import InputError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# What messages and the database call a scenario and a map that are no files.
_DICT_NAME = "custom.dict"
_ARRAY_NAME = "array-of-heights"

# A dict without `format` is read in this one, whatever later releases add.
_DICT_FORMAT = 1


@dataclass(frozen=True, eq=False)
class Elevation:
    """Terrain from an array. It is fitted to the scenario as an elevation file is."""

    heights: ArrayLike
    """In metres, with the first row in the north. NaN and masked cells have no data."""
    cell_metres: float = 1.0
    """The side of a cell, which matters with the setting `map.scale`."""


Scenario: TypeAlias = FilePath | Mapping[str, object]
"""A built-in name, the path of a file, or what such a file would hold."""
Map: TypeAlias = Union[FilePath, Elevation, "ArrayLike"]


def scenarios() -> dict[str, str]:
    """The names of the built-in scenarios, with their titles."""
    return dict(_native.scenarios())


@dataclass
class Source:
    """The same in the command line's terms, with the files that exist only in memory."""

    scenario: str
    set: list[str]
    scale: float | None
    map: str | None = None
    files: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def of(
        cls, scenario: Scenario, changes: Mapping[str, object] | None, map: Map | None, scale: float | None
    ) -> Source:
        changes = _arguments.mapping("set", changes, 'set={"evolution": "off"}')
        settings = [f"{key}={_arguments.toml_value(value, key)}" for key, value in changes.items()]
        source = cls(_DICT_NAME, settings, None if scale is None else _positive("scale", scale))
        if isinstance(scenario, Mapping):
            source.files[_DICT_NAME] = _arguments.toml_document({"format": _DICT_FORMAT, **scenario}).encode()
        elif isinstance(scenario, str | os.PathLike):
            source.scenario = _arguments.path("scenario", scenario)
        else:
            raise InputError(f"a scenario is a built-in name, a path or a dict, not {scenario!r:.80}")
        if isinstance(map, str | os.PathLike):
            source.map = _arguments.path("map", map)
        elif map is not None:
            source.map = _ARRAY_NAME
            source.files[_ARRAY_NAME] = _elevation_file(map if isinstance(map, Elevation) else Elevation(map))
        return source


def _positive(name: str, value: float) -> float:
    if not isinstance(value, numbers.Real) or not 0 < float(value) < math.inf:
        raise InputError(f"`{name}` must be a number above 0, but is {value!r}")
    return float(value)


def _elevation_file(elevation: Elevation) -> bytes:
    import numpy as np

    try:
        heights = np.asanyarray(elevation.heights)
    except ValueError as error:
        raise InputError(f"a map must be a path or a two-dimensional array of numbers: {error}") from None
    if heights.ndim == 3 and len(heights) == 1:  # one band, as raster libraries give it
        heights = heights[0]
    if heights.ndim != 2 or heights.dtype.kind not in "biuf":
        raise InputError(
            f"a map must be a path or a two-dimensional array of numbers, but has the shape {heights.shape} "
            f"and holds {heights.dtype}"
        )
    if not 1 <= heights.size <= _native.MAX_MAP_CELLS:
        raise InputError(f"the array has {heights.size:,} cells, and a map has from 1 to {_native.MAX_MAP_CELLS:,}")
    with np.errstate(over="ignore"):
        filled = np.ma.filled(heights.astype(np.float32), np.nan)
    if np.isinf(filled).any():
        row, column = np.argwhere(np.isinf(filled))[0]
        raise InputError(f"the map's height at [{row}, {column}] is infinite\n  help: use NaN for no data")
    return _native.elevation_file(filled.tobytes(), filled.shape[1], _positive("cell_metres", elevation.cell_metres))
