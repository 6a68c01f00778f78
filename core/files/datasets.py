"""Finding pictures of digits, and their labels, among a file's variables."""

import math
import re
from dataclasses import dataclass

import numpy as np

from ..arrays import DIGITS, Array, from_one_hot, is_one_hot
from ..errors import InputError
from ..pixels import MNIST_SIDE
from .formats.variables import Variable, describe, read_variables, without_row_numbers
from .sources import Source

SIDES = range(5, 129)
MAX_DIGITS = 300_000
LABEL_NAME = re.compile(r"^y|label|target|digit|class", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    """A data set as its file has it."""

    rows: Array  # one picture a row, perhaps with a column to spare for its label
    labels: Array | None  # if they came apart from the pictures
    origin: str

    @property
    def side(self) -> int:
        return math.isqrt(self.rows.shape[1])

    @property
    def has_spare_column(self) -> bool:
        return self.rows.shape[1] > self.side**2

    @property
    def footprint(self) -> int:
        """Bytes of memory, counting a reframed copy where the pictures are not MNIST's size."""
        if self.side == MNIST_SIDE:
            return self.rows.nbytes
        return self.rows.nbytes + len(self.rows) * MNIST_SIDE**2


def read_table(*sources: Source) -> Table:
    return find_table(read_variables(sources), len(sources) > 1)


def find_table(variables: list[Variable], several_files: bool = False) -> Table:
    largest_first = sorted(variables, key=lambda variable: -variable.values.size)
    pictures = next((variable for variable in largest_first if as_rows(variable.values)), None)
    if not pictures:
        raise InputError(
            f"Found {describe(variables)}, but no square pictures. Each row needs side x side "
            f"pixels (such as 400 or 784, with a side from {SIDES[0]} to {SIDES[-1]}) and may "
            "have a label first or last."
        )
    pictures.check_finite()
    layouts = as_rows(pictures.values)
    if len(layouts[0]) > MAX_DIGITS:
        raise InputError(f"{pictures} has more than the limit of {MAX_DIGITS:,} digits.")
    others = [variable for variable in variables if variable is not pictures]
    others.sort(key=lambda variable: not LABEL_NAME.search(variable.name))
    for variable in others:
        for rows in layouts:
            if table := with_labels(Table(rows, None, str(pictures)), variable):
                return table
    if others and (several_files or len(others) == 1 or LABEL_NAME.search(others[0].name)):
        raise InputError(
            f"{pictures} holds {len(layouts[0]):,} pictures, but {describe(others)} does not hold "
            "one label for each. Give one set of pictures, alone or with its labels."
        )
    rows = layouts[0]
    if _is_square(rows.shape[1] - DIGITS):
        return Table(rows[:, :-DIGITS], from_one_hot(rows[:, -DIGITS:]), str(pictures))
    return Table(rows, None, str(pictures))


def with_labels(table: Table, variable: Variable) -> Table | None:
    """None, unless the variable holds one label for each picture."""
    labels = _as_labels(variable.values, len(table.rows))
    if labels is None:
        return None
    variable.check_finite()
    return Table(table.rows, labels, f"{table.origin} with labels from {variable}")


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
    if _is_square(width - DIGITS) and is_one_hot(values[:, -DIGITS:]):
        fits = [values]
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
