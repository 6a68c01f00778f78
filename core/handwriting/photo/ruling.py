"""Finding and erasing the printed lines of ruled and squared paper."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ...arrays import Array, Labels, Mask, Matrix

MAX_SLOPE = 0.4
MAX_LINES = 150
COLUMNS = 120  # a line is looked for at this many places across the picture
COVERAGE = 0.5  # and must be found at this share of them
VISIBLE = 0.12  # of the ink's darkness
FAINT = 0.6  # a long line fainter than this share of the ink is not the pen's


@dataclass(frozen=True, eq=False)
class Line:
    rows: Labels  # (band, width): the pixels on and beside the line, column by column
    darkness: float
    thickness: int
    longest_run: float  # as a share of the picture's width


def erase_ruling(darkness: Matrix, ink_level: float) -> Matrix:
    clean = darkness.copy()
    views = [(darkness, clean, 3), (darkness.T, clean.T, 6)]
    for source, target, crowd in views:
        lines = _lines(source, ink_level)
        # A line as dark as the ink could be a 1, or a 2's foot, unless it is like printed ones.
        thin = [line for line in lines if line.thickness < source.shape[1] / 30]
        crossing = [line for line in thin if line.longest_run > 0.98]
        long = [line for line in thin if line.longest_run > 0.6]
        is_wide = source.shape[1] >= 0.6 * source.shape[0]
        printed = (
            long if len(long) >= crowd and is_wide else crossing * (len(crossing) >= crowd / 3)
        )
        before = target.copy()
        for line in lines:
            if line.darkness < FAINT * ink_level or line in printed:
                _erase(line, before, target)
    return clean


def _lines(darkness: Matrix, ink_level: float) -> list[Line]:
    """Long lines that run roughly left to right, by a Hough transform."""
    height, width = darkness.shape
    step, slack = max(1, width // COLUMNS), 1 + width // 500
    visible = darkness > VISIBLE * ink_level
    sampled = darkness[:, ::step]
    ridges = visible[:, ::step] & (sampled >= ndimage.maximum_filter1d(sampled, 3, axis=0))
    rows, columns = np.nonzero(ndimage.maximum_filter1d(ridges, 2 * slack + 1, axis=0))
    if len(rows) > 0.6 * sampled.size:  # texture, in which any line could be found
        return []
    slopes = np.arange(-MAX_SLOPE, MAX_SLOPE, 2 * slack / width)
    margin = round(MAX_SLOPE * width / 2) + 1
    across = columns * step - width / 2
    votes, best_slopes = np.zeros((2, height + 2 * margin))
    for slope in slopes:
        middles = (rows + margin + 0.5 - slope * across).astype(int)
        count = np.bincount(middles, minlength=len(votes))
        best_slopes[count > votes] = slope
        np.maximum(votes, count, out=votes)
    lines: list[Line] = []
    band = 3 * slack + 3
    while votes.max() > COVERAGE * sampled.shape[1] and len(lines) < MAX_LINES:
        middle = int(np.median(np.flatnonzero(votes[votes.argmax() :][:band] == votes.max())))
        middle += int(votes.argmax())
        path = middle - margin + best_slopes[middle] * (np.arange(width) - width / 2)
        lines.append(_follow(path, 2 * band, darkness, visible))
        votes[max(0, middle - band) : middle + band] = 0
    return lines


def _follow(path: Matrix, band: int, darkness: Matrix, visible: Mask) -> Line:
    height, width = darkness.shape
    rows = (np.rint(path).astype(int) + np.arange(-band, band + 1)[:, None]).clip(0, height - 1)
    strip = darkness[rows, np.arange(width)]
    core = slice(band // 2, -(band // 2))
    present = visible[rows[core], np.arange(width)].any(axis=0)
    level = float(np.median(strip[core].max(axis=0)[present])) if present.any() else 0.0
    thickness = int(np.median((strip > level / 2).sum(axis=0)))
    return Line(rows, level, thickness, _longest_run(strip[core].max(axis=0) > level / 3) / width)


def _longest_run(flags: Array) -> int:
    return int(np.diff(np.flatnonzero(~np.r_[False, flags, False])).max() - 1)


def _erase(line: Line, source: Matrix, target: Matrix) -> None:
    """Take away what runs along the line, and keep the strokes that cross it."""
    columns = np.arange(source.shape[1])
    strip = source[line.rows, columns]
    widened = ndimage.maximum_filter1d(strip, 3, axis=0)  # paper is never quite flat
    along = ndimage.grey_opening(widened, (1, max(9, len(columns) // 12)))
    printed = np.minimum(along, 1.3 * line.darkness)
    left = np.where(strip > 1.3 * printed + 0.02, strip, 0)
    bridged = ndimage.grey_closing(ndimage.maximum_filter1d(left, 3), (2 * line.thickness + 5, 1))
    target[line.rows, columns] = np.minimum(target[line.rows, columns], np.minimum(strip, bridged))
