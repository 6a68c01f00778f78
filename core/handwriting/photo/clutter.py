"""Telling the writing in a photo from the paper's edge, the table, a thumb and dust."""

import numpy as np

from ...arrays import Array, Matrix
from ...errors import InputError
from ..guess import Guess, guess
from ..ink import Ink
from ..rows import digit_height

DOT = 7  # pixels: a mark no larger has no shape to read
MAX_DIGITS = 1_000  # more than a page holds, at a size that can be read
CLEAR = 0.8  # confidence: a mark this clear can stand as a sample of the writing
JUNK = 0.5  # more likely no digit than any digit

# Sizes, in digit heights.
DUST = 0.04  # less than a pen's width
SMALL = 0.45  # a smaller mark counts only beside a larger one, or by a clear shape
PART_REACH = 0.15  # a digit's loose part lies nearer to it than this
EDGE_HEIGHTS = (0.5, 1.8)  # at the frame, a mark must be about as tall as the writing
TOWERING = 3  # a shapeless mark this tall is a fold, a cable or a margin

FAINT = 0.8  # of the darkest ink: the pen's own marks come nearer to it
POINT_INK = 0.6  # of the darkest ink: a touch of the pen is lighter than a stroke
LINE_LENGTH = 2.3  # a digit's line is about this many times its size
LEAST_POINT = 0.7  # of the pen's width: a touch leaves at least this
OFF_PAPER = 0.55  # of the paper's brightness: darker surroundings are the table
SURROUNDINGS = 0.25  # of a mark's size: far enough to see past the sheet's edge
LEAST_SURROUNDINGS = 4  # pixels more, to get past the blur of a small mark
SURROUNDINGS_SAMPLES = 30  # along a mark's side: enough for a quantile
DARKER_SIDE = 0.3  # a quantile that the table can reach, and a thin stroke cannot

FRAMED_SAMPLE = 50  # digits tried inside each mark, which bounds the work on a full page
LEAST_FILL = 0.2  # of a loop's height: anything smaller inside it is a speck in a 0
AT_FRAME = 1  # pixels: a mark this near the frame may go on beyond it
SHADOW_AT_FRAME = 2  # pixels: a shadow's edge is softer
SOLID = 0.17  # the mean of a mark's picture: a digit's strokes cover less


def writing(marks: list[Ink], photo: Array, contrast: Matrix) -> list[Ink]:
    sizeable = [mark for mark in marks if mark.size > DOT]
    if not sizeable:
        raise InputError("no ink was found, only specks. Try a closer photo.")
    if len(sizeable) > MAX_DIGITS:
        raise InputError(f"there are over {MAX_DIGITS:,} digits or marks. Crop the picture.")
    read = {found.ink: found for found in guess(sizeable)}
    at_edge = {mark for mark in marks if _sides_touched(mark, contrast, AT_FRAME)}
    clear = [mark for mark, found in read.items() if found.confidence > CLEAR]
    if all(mark in at_edge and _is_shadow(found, contrast) for mark, found in read.items()):
        raise InputError("no ink was found, only a shadow or an edge.")
    frames = {
        mark for mark in sizeable if any(_encloses(mark, inner) for inner in clear[:FRAMED_SAMPLE])
    }
    marks, clear = ([mark for mark in some if mark not in frames] for some in (marks, clear))
    if not clear:
        return [mark for mark in marks if mark not in at_edge] or marks
    # Any straight edge reads as a 1, so a 1 at the frame says nothing about the writing.
    trusted = [mark for mark in clear if mark not in at_edge or read[mark].digit != 1] or clear
    height = digit_height(trusted)
    paper = max(_surroundings(mark, photo) for mark in trusted)
    large = [mark for mark in marks if mark.size >= SMALL * height]
    low, high = np.array([mark.low for mark in large]), np.array([mark.high for mark in large])

    def is_clutter(mark: Ink) -> bool:
        found = read.get(mark)
        if mark.size < DUST * height:
            return True
        if not found or mark.size < SMALL * height:
            gap = np.maximum(low - mark.high, mark.low - high).max(axis=1).min()
            return bool(gap > PART_REACH * height) and not _has_a_shape(found)
        is_vague = not _has_a_shape(found) and _darkest(mark, contrast) < FAINT
        if is_vague and _surroundings(mark, photo) < OFF_PAPER * paper:
            return True  # on the table, or along the sheet's edge
        if mark in at_edge:
            shortest, tallest = EDGE_HEIGHTS
            return found.not_a_digit > JUNK or not shortest < mark.height / height < tallest
        return found.not_a_digit > JUNK and mark.height > TOWERING * height

    return [mark for mark in marks if not is_clutter(mark)] or marks


def pen_marks(marks: list[Ink], written: list[Ink], contrast: Matrix) -> list[Ink]:
    """Those that are as broad and dark as the pen leaves a point. Dust is finer or fainter."""
    height = digit_height(written)
    pen = np.median([mark.area / mark.size for mark in written]) / LINE_LENGTH
    least = max(DUST * height, LEAST_POINT * float(pen))
    return [mark for mark in marks if mark.size >= least and _darkest(mark, contrast) > POINT_INK]


def _has_a_shape(found: Guess | None) -> bool:
    return found is not None and found.confidence > CLEAR and found.digit != 1


def _encloses(outer: Ink, inner: Ink) -> bool:
    """A box on a form, a ring around an answer, or a screenshot's border."""
    if not LEAST_FILL * outer.height < inner.height < outer.height:
        return False
    if (outer.low >= inner.low).any() or (outer.high <= inner.high).any():
        return False
    before, after = outer.points < inner.low, outer.points > inner.high
    is_beside = ~(before | after)[:, ::-1]
    on_every_side = (before & is_beside).any(axis=0) & (after & is_beside).any(axis=0)
    return bool(on_every_side.all() and (before | after).any(axis=1).all())


def _is_shadow(found: Guess, page: Array) -> bool:
    """A solid patch that reaches in from two sides of the frame."""
    sides = _sides_touched(found.ink, page, SHADOW_AT_FRAME)
    return found.not_a_digit > CLEAR and sides > 1 and found.picture.mean() > SOLID


def _sides_touched(mark: Ink, page: Array, reach: int) -> int:
    return int(np.r_[mark.low <= reach, mark.high >= np.array(page.shape[::-1]) - reach].sum())


def _darkest(mark: Ink, contrast: Matrix) -> float:
    columns, rows = mark.points.astype(int).T
    return float(contrast[rows, columns].max())


def _surroundings(mark: Ink, photo: Array) -> float:
    """How bright the darker side of the mark's neighbourhood is."""
    reach = LEAST_SURROUNDINGS + SURROUNDINGS * mark.size
    step = 1 + int(mark.size // SURROUNDINGS_SAMPLES)
    left, top, right, bottom = np.r_[mark.low - reach, mark.high + reach].clip(0).astype(int)
    return float(np.quantile(photo[top:bottom:step, left:right:step].mean(axis=2), DARKER_SIDE))
