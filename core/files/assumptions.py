"""One way of reading someone's table, and the digits that it gives."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Array, Labels
from ..digits import Digits
from ..errors import InputError
from ..pixels import to_pictures
from . import shades
from .datasets import Table


@dataclass(frozen=True, kw_only=True)
class Assumptions:
    pictures: str  # the variable's name
    labels: str | None = None  # if they are not the spare column
    spare_column: Literal["first", "last"] | None = None  # the one that is not a pixel
    labelled: bool = False
    shifted: bool = False  # label k + 1 is the digit k. Otherwise only 10 is special, and means 0
    by_columns: bool = False
    standardised: bool = False  # pixel by pixel. Paper and ink are the values once that is undone
    paper: float = 0.0
    ink: float = 1.0
    reframed: bool = False
    trusted: bool = False  # to be used even if the evidence is against it

    def __str__(self) -> str:
        labels = f"labels from {self.labels or f'the {self.spare_column} column'}"
        labels += " one above their digits" if self.shifted else " as digits (10 means 0)"
        if not self.labelled:
            labels = f"no labels ({self.labels} is not used)" if self.labels else "no labels"
        levels = f"paper {self.paper:g} and ink {self.ink:g}"
        if self.standardised:
            levels = f"each pixel standardised, and stretched back to {levels}"
        return (
            f"pictures from {self.pictures}, {labels}, "
            f"pixels by {'columns' if self.by_columns else 'rows'}, {levels}, "
            f"{'reframed with' if self.reframed else 'already with'} MNIST's margin"
        )


def to_digits(table: Table, assumed: Assumptions) -> Digits:
    y = labels_of(table, assumed) if assumed.labelled else None
    return upright(pixels_of(table, assumed), assumed, y)


def pixels_of(table: Table, assumed: Assumptions) -> Array:
    """One picture a row."""
    if table.has_spare_column != bool(assumed.spare_column):
        raise InputError(f"Rows of {table.rows.shape[1]} values do not fit that label column.")
    start = int(assumed.spare_column == "first")
    pixels = table.rows[:, start : start + table.side**2]
    return shades.unstandardised(pixels) if assumed.standardised else pixels


def upright(pixels: Array, assumed: Assumptions, y: Labels | None = None) -> Digits:
    if not 0 < abs(assumed.ink - assumed.paper) < np.inf:
        raise InputError("Paper and ink must have different values, and finite ones.")
    pictures = to_pictures(pixels) if assumed.by_columns else to_pictures(pixels).mT
    if assumed.reframed:
        return Digits(shades.reframed(pictures, assumed.paper, assumed.ink), y)
    return Digits(pictures, y, assumed.paper, assumed.ink)


def raw_labels(table: Table, assumed: Assumptions) -> Array:
    if table.labels is not None:
        return table.labels
    if not assumed.spare_column:
        raise InputError(f"{table.source} has no column to spare for labels.")
    return table.rows[:, 0 if assumed.spare_column == "first" else -1]


def labels_of(table: Table, assumed: Assumptions) -> Labels:
    labels = raw_labels(table, assumed)
    allowed = range(1, 11) if assumed.shifted or (labels == 10).any() else range(10)
    if not (valid := np.isin(labels, allowed)).all():
        row = int(valid.argmin())
        where = f"picture {row + 1:,}"
        if table.labels is None:
            where = table.place(row, 0 if assumed.spare_column == "first" else table.side**2)
        raise InputError(
            f"Labels must all be 0 to 9 or all be 1 to 10, but they run from {labels.min():g} to "
            f"{labels.max():g}, and {where} has {labels[row]:g}."
        )
    return (labels.astype(int) - assumed.shifted) % 10
