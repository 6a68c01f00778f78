"""Telling the writing in a photo from the paper's edge, the table, a thumb and dust."""

import numpy as np

from ...arrays import Array, Matrix
from ...errors import InputError
from ..guess import Guess, guess
from ..ink import Ink
from ..rows import digit_height

DOT = 7  # pixels
MAX_DIGITS = 1_000
CLEAR = 0.8  # confidence
SMALL = 0.45  # of a digit's height
FAINT = 0.8  # of the darkest ink


def writing(marks: list[Ink], photo: Array, contrast: Matrix) -> list[Ink]:
    sizeable = [mark for mark in marks if mark.size > DOT]
    if not sizeable:
        raise InputError("no ink was found, only specks. Try a closer photo.")
    if len(sizeable) > MAX_DIGITS:
        raise InputError(f"there are over {MAX_DIGITS:,} digits or marks. Crop the picture.")
    read = {found.ink: found for found in guess(sizeable)}
    at_edge = {mark for mark in marks if _touches_frame(mark, contrast)}
    clear = [mark for mark, found in read.items() if found.confidence > CLEAR]
    if all(mark in at_edge and _is_shadow(found, contrast) for mark, found in read.items()):
        raise InputError("no ink was found, only a shadow or an edge.")
    frames = {mark for mark in sizeable if any(_encloses(mark, inner) for inner in clear[:50])}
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
        if mark.size < 0.04 * height:
            return True
        if not found or mark.size < SMALL * height:
            gap = np.maximum(low - mark.high, mark.low - high).max(axis=1).min()
            return bool(gap > 0.15 * height) and not _has_a_shape(found)
        is_vague = not _has_a_shape(found) and _darkest(mark, contrast) < FAINT
        if is_vague and _surroundings(mark, photo) < 0.55 * paper:
            return True  # on the table, or along the sheet's edge
        if mark in at_edge:
            return found.not_a_digit > 0.5 or not 0.5 < mark.height / height < 1.8
        return found.not_a_digit > 0.5 and mark.height > 3 * height

    return [mark for mark in marks if not is_clutter(mark)] or marks


def _has_a_shape(found: Guess | None) -> bool:
    return found is not None and found.confidence > CLEAR and found.digit != 1


def _encloses(outer: Ink, inner: Ink) -> bool:
    """A box on a form, a ring around an answer, or a screenshot's border."""
    if not 0.2 * outer.height < inner.height < outer.height:
        return False
    if (outer.low >= inner.low).any() or (outer.high <= inner.high).any():
        return False
    before, after = outer.points < inner.low, outer.points > inner.high
    is_beside = ~(before | after)[:, ::-1]
    on_every_side = (before & is_beside).any(axis=0) & (after & is_beside).any(axis=0)
    return bool(on_every_side.all() and (before | after).any(axis=1).all())


def _is_shadow(found: Guess, page: Array) -> bool:
    """A solid patch that reaches in from two sides of the frame."""
    sides = np.r_[found.ink.low <= 2, found.ink.high >= np.array(page.shape[::-1]) - 2]
    return found.not_a_digit > CLEAR and sides.sum() > 1 and found.picture.mean() > 0.17


def _touches_frame(mark: Ink, page: Array) -> bool:
    return bool(mark.low.min() <= 1 or (mark.high >= np.array(page.shape[1::-1]) - 1).any())


def _darkest(mark: Ink, contrast: Matrix) -> float:
    columns, rows = mark.points.astype(int).T
    return float(contrast[rows, columns].max())


def _surroundings(mark: Ink, photo: Array) -> float:
    """How bright the darker side of the mark's neighbourhood is."""
    reach, step = 4 + mark.size / 4, 1 + int(mark.size // 30)
    left, top, right, bottom = np.r_[mark.low - reach, mark.high + reach].clip(0).astype(int)
    return float(np.quantile(photo[top:bottom:step, left:right:step].mean(axis=2), 0.3))
