"""Deciding which marks in a row make up each digit.

Every run of neighbouring marks is a candidate. The best division of the row has the highest total
of two log-likelihoods: that each run looks like a digit, and that its marks belong together.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from .guess import Guess, guess
from .ink import Ink, join
from .rows import digit_height

MAX_MARKS_PER_DIGIT = 5
MAX_DIGIT_WIDTH = 1.7  # lengths here are in digit heights
SPECK = 0.2
NEARLY_TOUCHING = 0.12
TOUCHING_BONUS = 1.5
GAP_COST = 25.0
FRAGMENT_COST = 4.0
LEAST_CONFIDENCE = 0.003  # a scribble is as bad as this, and no worse
CUT_COST = 1.5
SLICE = 0.08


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
        is_alike = (sizes <= mark.size) & (sizes > 0.4 * mark.size)
        is_stacked = (across > 0.6 * np.minimum(widths, mark.width)) & (abs(down) < 4 * reach)
        others = np.flatnonzero(is_alike & is_stacked & (down > -reach))[:3]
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
            both.confidence > 0.8
            and mended.get(one) is marks[one]
            and mended.get(other) is marks[other]
        ):
            mended[one] = both.ink
            del mended[other]
    return list(mended.values())


def separate(touching: Guess) -> list[Guess]:
    """Digits that run into each other, cut apart if that makes every part read well."""
    ink = touching.ink
    slots = ((ink.points[:, 0] - ink.low[0]) // (SLICE * ink.height)).astype(int)
    slices = [Ink(ink.points[slots == slot], ink.grain) for slot in np.unique(slots)]
    parts = _best_division(slices, [CUT_COST] * (len(slices) - 1), ink.height, round(1.1 / SLICE))
    return parts if all(part.confidence > 0.75 for part in parts) else [touching]


def may_be_several(found: Guess) -> bool:
    return found.not_a_digit > 0.2 and 0.6 < found.ink.width / found.ink.height < 6


def distance(one: Ink, other: Ink) -> float:
    """The narrowest gap between two pieces of ink."""
    some, others = (ink.points[:: 1 + len(ink.points) // 400] for ink in (one, other))
    return float(np.min(KDTree(some).query(others)[0]))


def _stacked(marks: Sequence[Ink], height: float) -> list[Ink]:
    """Marks joined where one lies within the other's width, as a 7's crossbar does."""
    slack = 0.03 * height
    stacks: list[list[Ink]] = []
    spans = np.empty((len(marks), 2))
    for mark in sorted(marks, key=lambda mark: -mark.width):
        left, right = mark.low[0] - slack, mark.high[0] + slack
        lefts, rights = spans[: len(stacks)].T
        shared = np.minimum(rights, right) - np.maximum(lefts, left)
        is_within = bool(stacks) and shared.max() >= 0.8 * (right - left)
        if is_within and (
            mark.height < 0.6 * height or shared.max() > 0.5 * stacks[shared.argmax()][0].width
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
        return is_small and all(distance(piece, other) > 0.1 * height for other in beside)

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
            and min(bonds[start : end - 1]) > 2 * np.log(LEAST_CONFIDENCE)
        )
    ]
    best: dict[int, tuple[float, list[Guess]]] = {0: (0, [])}
    candidates = guess([join(pieces[start:end]) for start, end in runs])
    for (start, end), candidate in zip(runs, candidates, strict=True):
        total, digits = best[start]
        total += np.log(max(candidate.confidence, LEAST_CONFIDENCE)) + sum(bonds[start : end - 1])
        total -= FRAGMENT_COST * np.clip((0.65 - candidate.ink.height / height) / 0.25, 0, 1)
        if end not in best or total > best[end][0]:
            best[end] = total, [*digits, candidate]
    return best[len(pieces)][1]
