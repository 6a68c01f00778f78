"""Finding pictures of digits, and their labels, among a file's variables."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import DIGITS, Array, from_one_hot, is_one_hot
from ..errors import InputError
from .formats.variables import Variable, describe, without_row_numbers

SIDES = range(5, 129)
MAX_DIGITS = 300_000
ONE_HOT = {"first": "the first ten columns", "last": "the last ten columns"}
LABEL_NAME = re.compile(r"^y|label|target|digit|class", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    """A data set as its file has it."""

    rows: Array  # one picture a row, perhaps with a column to spare for its label
    source: Variable  # of the rows
    variables: tuple[Variable, ...]  # all that came with it, to choose from again
    labels: Array | None = None  # if they came apart from the pictures, or as ten columns
    labels_name: str | None = None

    @property
    def side(self) -> int:
        return math.isqrt(self.rows.shape[1])

    @property
    def has_spare_column(self) -> bool:
        return self.rows.shape[1] > self.side**2

    @property
    def footprint(self) -> int:
        """Bytes of memory."""
        is_copy = not np.may_share_memory(self.rows, self.source.values)
        return sum(each.values.nbytes for each in self.variables) + (
            self.rows.nbytes if is_copy else 0
        )

    @property
    def picture_names(self) -> list[str]:
        return [each.name for each in self.variables if as_rows(each.values)]

    @property
    def label_names(self) -> list[str]:
        return [each.labels_name for each in _labelled(self) if each.labels_name]

    def place(self, row: int, column: int) -> str:
        """Where one of the rows' values is, as someone with the file open would look for it."""
        sheet, (height, *widths) = self.source.sheet, self.source.values.shape
        if not sheet or height != len(self.rows):
            return f"picture {row + 1:,}, value {column + 1}"
        after = DIGITS if self.labels_name == ONE_HOT["last"] else 0
        return sheet.place(row, widths[0] - after - self.rows.shape[1] + column)


def find_tables(
    variables: list[Variable], pictures: str | None = None, labels: str | None = None
) -> list[Table]:
    """The named or the largest set of pictures, with each thing that could be its labels."""
    largest_first = sorted(variables, key=lambda variable: -variable.values.size)
    named = [each for each in largest_first if pictures in (None, each.name)]
    source = next((variable for variable in named if as_rows(variable.values)), None)
    if not source:
        raise InputError(
            f"Found {describe(variables)}, but no square pictures"
            f"{f' named {pictures}' if pictures else ''}. Each row needs side x side "
            f"pixels (such as 400 or 784, with a side from {SIDES[0]} to {SIDES[-1]}) and may "
            "have a label first or last."
        )
    source.check_finite()
    layouts = [Table(rows, source, tuple(variables)) for rows in as_rows(source.values)]
    if len(layouts[0].rows) > MAX_DIGITS:
        raise InputError(f"{source} has more than the limit of {MAX_DIGITS:,} digits.")
    tables = [table for layout in layouts for table in _labelled(layout)]
    tables = [table for table in tables if labels in (None, table.labels_name)]
    if labels and not tables:
        raise InputError(
            f"Nothing named {labels} holds one label for each picture of {source}. "
            f"Found {describe(variables)}."
        )
    return [table for table in tables if table.rows.shape == tables[0].rows.shape] or layouts[:1]


def unused_labels(table: Table) -> list[Variable]:
    """What seems to have been meant as labels, if the table has none."""
    others = [each for each in table.variables if each is not table.source]
    if table.labels is not None or (table.has_spare_column and len(table.picture_names) > 1):
        return []
    others = [each for each in others if not as_rows(each.values)]
    return [each for each in others if len(others) == 1 or LABEL_NAME.search(each.name)]


def could_label(labels: Variable, table: Table) -> bool:
    return _as_labels(labels.values, len(table.rows)) is not None


def _labelled(table: Table) -> list[Table]:
    rows, tables = table.rows, []
    if end := _one_hot_end(rows):
        pixels, hot = (rows[:, DIGITS:], rows[:, :DIGITS])
        if end == "last":
            pixels, hot = rows[:, :-DIGITS], rows[:, -DIGITS:]
        return [replace(table, rows=pixels, labels=from_one_hot(hot) + 1, labels_name=ONE_HOT[end])]
    for variable in sorted(table.variables, key=lambda each: not LABEL_NAME.search(each.name)):
        labels = _as_labels(variable.values, len(rows))
        if variable is not table.source and labels is not None:
            tables.append(replace(table, labels=labels, labels_name=variable.name))
    return tables


def _one_hot_end(rows: Array) -> str | None:
    if _is_square(rows.shape[1] - DIGITS):
        for end, columns in (("last", rows[:, -DIGITS:]), ("first", rows[:, :DIGITS])):
            if is_one_hot(columns):
                return end
    return None


def _is_square(pixels: int) -> bool:
    return pixels > 0 and math.isqrt(pixels) ** 2 == pixels and math.isqrt(pixels) in SIDES


def as_rows(values: Array) -> list[Array]:
    """The ways in which an array could be pictures, the likeliest first."""
    values = np.atleast_2d(np.squeeze(values))
    if values.ndim == 3:
        stacks = [values, np.moveaxis(values, 2, 0)]  # MATLAB keeps the count last
        squares = [s for s in stacks if s.shape[1] == s.shape[2] and s.shape[1] in SIDES]
        return [stack.reshape(len(stack), -1) for stack in squares[:1]]
    if values.ndim != 2 or (len(values) == 1 and values.size > MAX_DIGITS):
        return []
    if len(values) == 1 and np.isin(values, range(11)).all() and values.max() > 1:
        return []  # a row of labels
    width = values.shape[1]
    fits = [
        rows
        for rows in (without_row_numbers(values) if len(values) > DIGITS else values, values)
        if _is_square(rows.shape[1]) or _is_square(rows.shape[1] - 1)
    ][:1]
    if _is_square(width - 2) and without_row_numbers(values) is not values:
        fits = [values[:, 1:]]
    for rows in (values, without_row_numbers(values)):
        if _one_hot_end(rows):
            return [rows]
    if width == len(values) and width in SIDES and width < 64:
        return [values.reshape(1, -1)]
    # One picture a column is plausible only at the usual sizes: any count might be a square.
    if len(values) in (400, 784) and width != 1:
        fits.append(values.T)
    return fits


def _as_labels(values: Array, count: int) -> Array | None:
    values = np.squeeze(values)
    if values.shape == (count, 2):
        values = without_row_numbers(values)
    if values.size == count:
        return values.ravel()
    if values.shape == (count + 1,) and values[0] == 0:  # pandas' name for the column
        return values[1:]
    for table in (values, values.T):
        if table.shape == (count, DIGITS) and is_one_hot(table):
            return from_one_hot(table) + 1
    return None
