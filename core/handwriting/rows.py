"""Sorting the marks on a page into rows of writing."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Matrix
from .ink import Ink

# Lengths are in digit heights.
MAX_SLANT = np.radians(45)  # past this a row cannot be told from a column
ANGLES = 61  # tried 1.5 degrees apart, with level among them
FULL_SIZE = 0.6  # a shorter mark is a part, whose centre is off the row's line
FEWEST_IN_LINE = 3  # any two marks lie on some line
NEIGHBOURS = 12  # enough to reach along the row, past the rows above and below
SAME_PLACE = 0.5  # nearer centres belong to one digit, and give no direction
WANDER = 0.3  # how far a digit's centre strays from its row's line
LEVEL_VOTE = 0.5  # with no evidence either way, the page is level

TALL = 0.5  # marks this tall set the rows, and shorter ones only join them
SMALL_DIGIT = 0.25  # a shorter mark is a dot or a dash
WIDEST_PART = 1.8  # a short mark wider than this is a rule, not part of a digit
UNDERLINE_WIDTH = 1.2  # a 1's foot is narrower
UNDERLINE_RISE = 0.1  # an underline may graze the digit above it
PART_REACH = 0.3  # a 5's loose top lies nearer its body than this
SAME_ROW = 0.25  # of the shorter's height: neighbouring rows overlap less


def digit_height(inks: Sequence[Ink]) -> float:
    """The height of a typical digit. Taller marks count for more, so that specks do not set it."""
    heights = np.sort([ink.height for ink in inks])
    running = np.cumsum(heights**2)
    typical = float(heights[np.searchsorted(running, running[-1] / 2)])
    return typical or max(ink.size for ink in inks) or 1  # only dashes, or only dots


def slant(inks: Sequence[Ink]) -> float:
    """The angle, in radians clockwise, along which most neighbouring digits line up."""
    height = digit_height(inks)
    centres = np.array([ink.centre for ink in inks if ink.height >= FULL_SIZE * height]).reshape(
        -1, 2
    )
    if len(centres) < FEWEST_IN_LINE:
        return 0
    dx, dy = np.concatenate([_nearest((centre - centres) / height) for centre in centres]).T
    angles = np.linspace(-MAX_SLANT, MAX_SLANT, ANGLES)[:, None]
    in_line = np.exp(-(((dy * np.cos(angles) - dx * np.sin(angles)) / WANDER) ** 2)).sum(axis=1)
    return float(angles[np.argmax((in_line + LEVEL_VOTE) * np.cos(angles[:, 0]) ** 2), 0])


def _nearest(offsets: Matrix) -> Matrix:
    """One mark's offsets from its neighbours. All pairs at once could fill memory."""
    distances = np.hypot(*offsets.T)
    reach = np.sort(distances)[min(NEIGHBOURS, len(offsets) - 1)]
    return offsets[(distances <= reach) & (distances > SAME_PLACE)]


def into_rows(inks: Sequence[Ink]) -> list[list[int]]:
    """Indices of the marks in each row, the top row first. Specks and underlines are left out."""
    height = digit_height(inks)
    low, high = np.array([ink.low for ink in inks]), np.array([ink.high for ink in inks])
    widths, heights = (high - low).T
    is_tall = heights >= TALL * height
    if not is_tall.any():
        return [list(range(len(inks)))]
    rows = _chains(np.flatnonzero(is_tall).tolist(), low, high)
    tall = np.concatenate(rows)
    row_of = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    smaller_writing = []
    for mark in np.flatnonzero(~is_tall & (widths < WIDEST_PART * height)).tolist():
        gaps = np.hypot(*np.maximum(low[tall] - high[mark], low[mark] - high[tall]).clip(0).T)
        nearest = gaps.argmin()
        is_below = low[mark, 1] > high[tall[nearest], 1] - UNDERLINE_RISE * height
        if is_below and widths[mark] > UNDERLINE_WIDTH * height:
            continue
        is_level = (
            low[tall[nearest], 1] < (low[mark, 1] + high[mark, 1]) / 2 < high[tall[nearest], 1]
        )
        is_small_digit = heights[mark] >= SMALL_DIGIT * height
        if gaps[nearest] < PART_REACH * height or (is_level and is_small_digit):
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
        row = int(shares.argmax()) if rows and shares.max() > SAME_ROW else len(rows)
        if row == len(rows):
            rows.append([])
        rows[row].append(mark)
        latest = rows[row][-2:]
        spans[row] = low[latest, 1].min(), high[latest, 1].max()
    return rows
