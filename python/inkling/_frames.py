"""DataFrames pass to and from the library as CSV in memory, so they meet the same reader and writer as files do."""

import csv
import io
import re
from collections.abc import Collection

import pandas as pd

from inkling.errors import DataError

# The apostrophe that keeps a spreadsheet from reading text as a formula.
GUARD = re.compile(r"^'(?=[' ]*[=+\-@\t\r])")


def to_csv(frame: pd.DataFrame) -> bytes:
    if frame.columns.nlevels > 1:
        raise DataError("The DataFrame's columns have several levels. Give each column one name.")
    # An unnamed index is row numbers, which would pass for a measure.
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    table = frame.reset_index(named) if named else frame
    return table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").encode(errors="replace")


def from_csv(table: bytes, text: Collection[str | None]) -> pd.DataFrame:
    """Columns that are not named in `text` are numbers. Text stays as it is: 007 is not 7."""
    header = next(csv.reader(io.TextIOWrapper(io.BytesIO(table), "utf-8", "replace", newline="")))
    frame = pd.read_csv(
        io.BytesIO(table),
        dtype={name: "str" if name in text else "float64" for name in header},
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
        encoding_errors="replace",
    )
    for name in filter(text.__contains__, header):
        frame[name] = frame[name].str.replace(GUARD, "", regex=True)
    return frame.rename(columns=lambda name: GUARD.sub("", name))
