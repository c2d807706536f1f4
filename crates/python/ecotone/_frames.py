"""Native tables as pandas data frames. pandas is imported late, so that commands and workers start without it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame

    from ecotone._native import _EncodedColumn

# Ids that may be missing. Their type should not depend on whether any is.
_NULLABLE = {"mother", "father"}


def frame(columns: list[_EncodedColumn]) -> DataFrame:
    import numpy as np
    import pandas as pd

    def convert(column: _EncodedColumn) -> object:
        if column[1] == "text":
            return pd.Series(column[2], dtype=str if int(pd.__version__.split(".")[0]) >= 3 else object)
        if column[1] == "number":
            return np.frombuffer(column[2], np.float64)
        values = np.frombuffer(column[2], np.int64)
        if column[3] is None and column[0] not in _NULLABLE:
            return values
        return pd.arrays.IntegerArray(values, np.frombuffer(column[3] or bytearray(len(values)), np.bool_))

    # By position, since a query may give two columns one name.
    table = pd.DataFrame(dict(enumerate(map(convert, columns))), copy=False)
    table.columns = pd.Index([column[0] for column in columns])
    return table
