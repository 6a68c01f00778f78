"""Sorting the marks on a page into rows of writing."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Matrix
from .ink import Ink

MAX_SLANT = np.radians(45)
NEIGHBOURS = 12


def digit_height(inks: Sequence[Ink]) -> float:
    """The height of a typical digit. Taller marks count for more, so that specks do not set it."""
    heights = np.sort([ink.height for ink in inks])
    running = np.cumsum(heights**2)
    typical = float(heights[np.searchsorted(running, running[-1] / 2)])
    return typical or max(ink.size for ink in inks) or 1  # only dashes, or only dots


def slant(inks: Sequence[Ink]) -> float:
    """The angle, in radians clockwise, along which most neighbouring digits line up."""
    height = digit_height(inks)
    centres = np.array([ink.centre for ink in inks if ink.height >= 0.6 * height]).reshape(-1, 2)
    if len(centres) < 3:
        return 0
    offsets = (centres[:, None] - centres) / height
    distances = np.hypot(*offsets.T)
    reach = np.sort(distances, axis=1)[:, min(NEIGHBOURS, len(centres) - 1), None]
    dx, dy = offsets[(distances <= reach) & (distances > 0.5)].T
    angles = np.linspace(-MAX_SLANT, MAX_SLANT, 61)[:, None]
    in_line = np.exp(-(((dy * np.cos(angles) - dx * np.sin(angles)) / 0.3) ** 2)).sum(axis=1)
    return float(angles[np.argmax((in_line + 0.5) * np.cos(angles[:, 0]) ** 2), 0])


def into_rows(inks: Sequence[Ink]) -> list[list[int]]:
    """Indices of the marks in each row, the top row first. Specks and underlines are left out."""
    height = digit_height(inks)
    low, high = np.array([ink.low for ink in inks]), np.array([ink.high for ink in inks])
    widths, heights = (high - low).T
    is_tall = heights >= 0.5 * height
    if not is_tall.any():
        return [list(range(len(inks)))]
    rows = _chains(np.flatnonzero(is_tall).tolist(), low, high)
    tall = np.concatenate(rows)
    row_of = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    smaller_writing = []
    for mark in np.flatnonzero(~is_tall & (widths < 1.8 * height)).tolist():
        gaps = np.hypot(*np.maximum(low[tall] - high[mark], low[mark] - high[tall]).clip(0).T)
        nearest = gaps.argmin()
        if widths[mark] > 1.2 * height and low[mark, 1] > high[tall[nearest], 1] - 0.1 * height:
            continue  # an underline
        is_level = (
            low[tall[nearest], 1] < (low[mark, 1] + high[mark, 1]) / 2 < high[tall[nearest], 1]
        )
        is_small_digit = heights[mark] >= 0.25 * height
        if gaps[nearest] < 0.3 * height or (is_level and is_small_digit):
            rows[row_of[nearest]].append(mark)
        elif is_small_digit:
            smaller_writing.append(mark)
    rows += _chains(smaller_writing, low, high)
    return sorted(rows, key=lambda row: np.median(low[row, 1] + high[row, 1]))


def _chains(marks: list[int], low: Matrix, high: Matrix) -> list[list[int]]:
    """From left to right, each mark joins the row whose latest marks it is most level with."""
    rows: list[list[int]] = []
    spans = np.empty((len(marks), 2))
    for mark in sorted(marks, key=lambda mark: low[mark, 0]):
        top, bottom = low[mark, 1], high[mark, 1]
        tops, bottoms = spans[: len(rows)].T
        shared = np.minimum(bottoms, bottom) - np.maximum(tops, top)
        shares = shared / np.minimum(bottoms - tops, bottom - top)
        row = int(shares.argmax()) if rows and shares.max() > 0.25 else len(rows)
        if row == len(rows):
            rows.append([])
        rows[row].append(mark)
        latest = rows[row][-2:]
        spans[row] = low[latest, 1].min(), high[latest, 1].max()
    return rows
