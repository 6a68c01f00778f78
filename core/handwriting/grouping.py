"""Deciding which marks in a row make up each digit.

Every run of neighbouring marks is a candidate. The best division of the row has the highest total
of two log-likelihoods: that each run looks like a digit, and that its marks belong together.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from .guess import Guess, guess
from .ink import Ink, join
from .rows import digit_height

# Lengths are in digit heights.
MAX_MARKS_PER_DIGIT = 5  # more than anyone lifts the pen for
MAX_DIGIT_WIDTH = 1.7  # a sprawling 2 or 5 is narrower than this
SPECK = 0.2  # a smaller mark is not a digit by itself
SPECK_REACH = 0.1  # but this near another mark, it may be part of that one
DISTANCE_POINTS = 400  # enough of a mark to measure a gap to a fraction of the pen's width

# Stacking marks that share their columns.
STACK_SLACK = 0.03  # gives an upright stroke some width to share
WITHIN = 0.8  # of its own width: a crossbar may stick out a little
PART_HEIGHT = 0.6  # a shorter mark is a part, and not a leaning neighbour
SAME_COLUMNS = 0.5  # of the wider mark: a leaning neighbour covers less

# Mending a broken line. Lengths here are shares of the larger mark.
NEARLY_TOUCHING = 0.12  # about a pen's width
ALIKE = 0.4  # a smaller mark is left for stacking, once the rows are known
ABOVE = 0.6  # of the narrower mark's width: marks side by side share less
MAX_OVERLAP = 4 * NEARLY_TOUCHING  # marks that share more height are not one above the other
MAX_PARTNERS = 3  # bounds the work on a crowded page
STEM = 0.5  # of its height: a piece of a broken 1 is narrower, and most digits are wider
THIN = 0.4  # of its height: only a 1 is narrower
MENDED = 0.8  # confidence: only a clear digit is worth joining two rows' marks for

# The scores of a division, as log-likelihoods.
TOUCHING_BONUS = 1.5  # marks that touch are usually one digit
GAP_COST = 25.0  # for each digit height of gap, so that 0.06 of one cancels the bonus
FRAGMENT_COST = 4.0  # a short stroke can look like a 1 or a 7, but is seldom a digit
WHOLE_HEIGHT = 0.65  # digits in a row vary down to this, so they pay none of that cost
FRAGMENT_RAMP = 0.25  # and this much shorter they pay it all
LEAST_CONFIDENCE = 0.003  # a scribble is as bad as this, and no worse
HOPELESS_BOND = 2 * np.log(LEAST_CONFIDENCE)  # even two scribbles score better apart

# Cutting digits that touch.
SUSPECT = 0.2  # the chance of being no digit, past which a cut is worth trying
NARROWEST_PAIR = 0.6  # two digits side by side are wider
WIDEST_RUN = 6  # anything wider is a line or a word
SLICE = 0.08  # cuts are tried this far apart: less than a pen's width
WIDEST_PART = 1.1  # digits crowded enough to touch are not sprawling
CUT_COST = 1.5  # or every upright stroke would be cut off as a 1
STEMS = {1, 7}  # what the strokes of an H, an m or a word read as, side by side, once cut apart
CUT_TRUST = 0.9  # of a part's confidence: the best of many cuts flatters it
CUT_STEM = 0.5  # and a 1 that was cut off is as likely the stem of a letter
WELL_CUT = 0.75  # confidence: one poor part shows that the cut was wrong


def group(marks: Sequence[Ink]) -> list[Guess]:
    """The digits in one row, from left to right."""
    height = digit_height(marks)
    pieces = _stacked(marks, height)
    height = digit_height(pieces)
    pieces = _without_specks(pieces, height)
    bonds = [TOUCHING_BONUS - GAP_COST * distance(*pair) / height for pair in pairwise(pieces)]
    return _best_division(pieces, bonds, height, MAX_MARKS_PER_DIGIT)


def mend(marks: Sequence[Ink]) -> list[Ink]:
    """Join marks that all but touch, one above the other, where together they make a digit."""
    low, high = np.array([mark.low for mark in marks]), np.array([mark.high for mark in marks])
    sizes, widths = (high - low).max(axis=1), (high - low)[:, 0]
    pairs = []
    for one, mark in enumerate(marks):
        across, down = (np.minimum(high, mark.high) - np.maximum(low, mark.low)).T
        reach = NEARLY_TOUCHING * mark.size
        is_alike = (sizes <= mark.size) & (sizes > ALIKE * mark.size)
        is_stacked = across > ABOVE * np.minimum(widths, mark.width)
        is_end_to_end = (down > -reach) & (down < MAX_OVERLAP * mark.size)
        others = np.flatnonzero(is_alike & is_stacked & is_end_to_end)[:MAX_PARTNERS]
        pairs += [
            (one, other)
            for other in others
            if other != one and distance(mark, marks[other]) < reach
        ]
    mended = dict(enumerate(marks))
    for (one, other), both in zip(
        pairs, guess([join([marks[a], marks[b]]) for a, b in pairs]), strict=True
    ):
        if (
            both.confidence > MENDED
            and not is_a_column(both, [marks[one], marks[other]])
            and mended.get(one) is marks[one]
            and mended.get(other) is marks[other]
        ):
            mended[one] = both.ink
            del mended[other]
    return list(mended.values())


def is_a_column(whole: Guess, pieces: Sequence[Ink]) -> bool:
    """From afar, any marks one above another look like a 1, or a thin 8."""
    is_thin = whole.digit == 1 or whole.ink.width < THIN * whole.ink.height
    return is_thin and sum(piece.width > STEM * piece.height for piece in pieces) > 1


def separate(touching: Guess) -> list[Guess]:
    """Digits that run into each other, cut apart if that makes every part read well."""
    ink = touching.ink
    slots = ((ink.points[:, 0] - ink.low[0]) // (SLICE * ink.height)).astype(int)
    slices = [Ink(ink.points[slots == slot], ink.grain) for slot in np.unique(slots)]
    bonds = [CUT_COST] * (len(slices) - 1)
    parts = _best_division(slices, bonds, ink.height, round(WIDEST_PART / SLICE))
    has_stems = any({left.digit, right.digit} <= STEMS for left, right in pairwise(parts))
    if has_stems or len(parts) == 1 or any(part.confidence <= WELL_CUT for part in parts):
        return [touching]
    trust = CUT_STEM if any(part.digit == 1 for part in parts) else CUT_TRUST
    return [replace(part, confidence=trust * part.confidence) for part in parts]


def may_be_several(found: Guess) -> bool:
    return (
        found.not_a_digit > SUSPECT
        and NARROWEST_PAIR < found.ink.width / found.ink.height < WIDEST_RUN
    )


def distance(one: Ink, other: Ink) -> float:
    """The narrowest gap between two pieces of ink."""
    some, others = (ink.points[:: 1 + len(ink.points) // DISTANCE_POINTS] for ink in (one, other))
    return float(np.min(KDTree(some).query(others)[0]))


def _stacked(marks: Sequence[Ink], height: float) -> list[Ink]:
    """Marks joined where one lies within the other's width, as a 7's crossbar does."""
    slack = STACK_SLACK * height
    stacks: list[list[Ink]] = []
    spans = np.empty((len(marks), 2))
    for mark in sorted(marks, key=lambda mark: -mark.width):
        left, right = mark.low[0] - slack, mark.high[0] + slack
        lefts, rights = spans[: len(stacks)].T
        shared = np.minimum(rights, right) - np.maximum(lefts, left)
        is_within = bool(stacks) and shared.max() >= WITHIN * (right - left)
        if is_within and (
            mark.height < PART_HEIGHT * height
            or shared.max() > SAME_COLUMNS * stacks[shared.argmax()][0].width
        ):
            stacks[shared.argmax()].append(mark)
        else:  # a 1 may lean over its neighbour
            spans[len(stacks)] = left, right
            stacks.append([mark])
    return sorted(map(join, stacks), key=lambda piece: piece.centre[0])


def _without_specks(pieces: list[Ink], height: float) -> list[Ink]:
    def is_stray(index: int) -> bool:
        piece, beside = pieces[index], pieces[max(0, index - 1) : index] + pieces[index + 1 :][:1]
        is_small = piece.size < SPECK * height
        return is_small and all(distance(piece, other) > SPECK_REACH * height for other in beside)

    return [piece for index, piece in enumerate(pieces) if not is_stray(index)] or pieces


def _best_division(
    pieces: list[Ink], bonds: list[float], height: float, longest: int
) -> list[Guess]:
    """`bonds[i]` is the gain from keeping pieces i and i + 1 in one digit."""
    runs = [
        (start, end)
        for end in range(1, len(pieces) + 1)
        for start in range(max(0, end - longest), end)
        if end - start == 1
        or (
            pieces[end - 1].high[0] - pieces[start].low[0] < MAX_DIGIT_WIDTH * height
            and min(bonds[start : end - 1]) > HOPELESS_BOND
        )
    ]
    best: dict[int, tuple[float, list[Guess]]] = {0: (0, [])}
    candidates = guess([join(pieces[start:end]) for start, end in runs])
    for (start, end), candidate in zip(runs, candidates, strict=True):
        total, digits = best[start]
        total += np.log(max(candidate.confidence, LEAST_CONFIDENCE)) + sum(bonds[start : end - 1])
        shortfall = WHOLE_HEIGHT - candidate.ink.height / height
        total -= FRAGMENT_COST * np.clip(shortfall / FRAGMENT_RAMP, 0, 1)
        if end not in best or total > best[end][0]:
            best[end] = total, [*digits, candidate]
    return best[len(pieces)][1]
