"""Finding and erasing the printed lines of ruled and squared paper."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import ndimage

from ...arrays import Array, Labels, Mask, Matrix

# Finding lines.
MAX_SLOPE = 0.4  # about 22 degrees: a page held by hand is straighter
MAX_LINES = 150  # more than a sheet of squared paper has each way
COLUMNS = 120  # a line is looked for at this many places across the picture
COVERAGE = 0.5  # and must be found at this share of them, since writing hides the rest
VISIBLE = 0.12  # of the ink's darkness: fainter lines will not be traced as ink anyway
BEND = 500  # paper curls a line by about a pixel in this many
TEXTURE = 0.6  # with ridges over this share of the picture, any line could be found
UNBROKEN = 3  # a line goes on until it is this many times fainter than usual

# Telling print from pen.
FAINT = 0.6  # a long line fainter than this share of the ink is not the pen's
THIN = 30  # a printed line is at least this many times longer than it is thick
CROSSING = 0.98  # of the picture: a pen's stroke seldom runs from edge to edge
LONG = 0.6  # of the picture: ruling on a sheet that does not fill the frame
WIDE = 0.6  # of its other side: across a narrower picture, digits' own strokes are long
CROWD_ACROSS = 3  # this many long level lines are ruling
CROWD_DOWN = 6  # upright ones must be more, since a row of 1s is a crowd too
CROSSING_WORTH = 3  # a line from edge to edge counts as this many long ones

# Erasing.
STROKES_ACROSS = 12  # a run longer than the picture over this is the line, and not a stroke
SHORTEST_RUN = 9  # pixels: wider than a pen in the smallest picture
UNEVEN = 1.3  # print varies this much in darkness, so only darker pixels are the pen's
NOISE = 0.02  # and they must be darker by more than the camera's noise
BRIDGE = 5  # pixels past the line's thickness, to rejoin a stroke across its blurred edges


@dataclass(frozen=True, eq=False)
class Line:
    rows: Labels  # (band, width): the pixels on and beside the line, column by column
    darkness: float
    thickness: int
    longest_run: float  # as a share of the picture's width

    @property
    def path(self) -> Labels:
        return np.asarray(self.rows[len(self.rows) // 2])


def erase_ruling(darkness: Matrix, ink_level: float) -> Matrix:
    clean = darkness.copy()
    views = [(darkness, clean, CROWD_ACROSS), (darkness.T, clean.T, CROWD_DOWN)]
    for source, target, crowd in views:
        lines = _lines(source, ink_level)
        # A line as dark as the ink could be a 1, or a 2's foot, unless it is like printed ones.
        thin = [line for line in lines if line.thickness < source.shape[1] / THIN]
        crossing = [line for line in thin if line.longest_run > CROSSING]
        long = [line for line in thin if line.longest_run > LONG]
        is_wide = source.shape[1] >= WIDE * source.shape[0]
        printed = []
        if is_wide and _count_apart(long, source) >= crowd:
            printed = long
        elif CROSSING_WORTH * _count_apart(crossing, source) >= crowd:
            printed = crossing
        before = target.copy()
        for line in lines:
            if line.darkness < FAINT * ink_level or line in printed:
                _erase(line, before, target)
    return clean


def _count_apart(lines: list[Line], darkness: Matrix) -> int:
    """A broad stroke holds several thin lines. Lines of ruling have paper between them."""
    columns = np.arange(darkness.shape[1])
    downwards = sorted(lines, key=lambda line: line.path.mean())
    joined = 0
    for upper, lower in pairwise(downwards):
        between = darkness[(upper.path + lower.path) // 2, columns]
        if np.mean(between > upper.darkness / UNBROKEN) > COVERAGE:
            joined += 1
    return len(lines) - joined


def _lines(darkness: Matrix, ink_level: float) -> list[Line]:
    """Long lines that run roughly left to right, by a Hough transform."""
    height, width = darkness.shape
    step, slack = max(1, width // COLUMNS), 1 + width // BEND
    visible = darkness > VISIBLE * ink_level
    sampled = darkness[:, ::step]
    ridges = visible[:, ::step] & (sampled >= ndimage.maximum_filter1d(sampled, 3, axis=0))
    rows, columns = np.nonzero(ndimage.maximum_filter1d(ridges, 2 * slack + 1, axis=0))
    if len(rows) > TEXTURE * sampled.size:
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
    run = _longest_run(strip[core].max(axis=0) > level / UNBROKEN)
    return Line(rows, level, thickness, run / width)


def _longest_run(flags: Array) -> int:
    return int(np.diff(np.flatnonzero(~np.r_[False, flags, False])).max() - 1)


def _erase(line: Line, source: Matrix, target: Matrix) -> None:
    """Take away what runs along the line, and keep the strokes that cross it."""
    columns = np.arange(source.shape[1])
    strip = source[line.rows, columns]
    widened = ndimage.maximum_filter1d(strip, 3, axis=0)  # paper is never quite flat
    along = ndimage.grey_opening(widened, (1, max(SHORTEST_RUN, len(columns) // STROKES_ACROSS)))
    printed = np.minimum(along, UNEVEN * line.darkness)
    left = np.where(strip > UNEVEN * printed + NOISE, strip, 0)
    gap = 2 * line.thickness + BRIDGE
    bridged = ndimage.grey_closing(ndimage.maximum_filter1d(left, 3), (gap, 1))
    target[line.rows, columns] = np.minimum(target[line.rows, columns], np.minimum(strip, bridged))
