"""What stands between the digits of a row: spaces, decimal points and slashes."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .grouping import distance
from .guess import Guess
from .ink import Ink
from .rows import digit_height

# Spaces. Gaps are in heights of the row's tallest digit.
NARROWEST_DIGIT = 0.3  # a 1 is given this much room, as writers and fonts give it
UNEVEN = 0.7  # gaps within one number reach this
WIDER = 1.7  # times the next narrower gap: with no such step, the gaps are all of one kind
SPREAD_OUT = 1.2  # and if even the narrowest is this wide, they are all spaces
ALWAYS_A_SPACE = 2.0  # whatever the other gaps are
LEAST_SPACE = 0.4  # in tight, even writing a space can be as narrow as this
STANDS_OUT = 2.2  # if it is this many times wider than every narrower gap
TIGHT_GAPS = 4  # and there are enough of those to show the writer's habit

# Points and commas. Lengths are in digit heights.
POINT = 0.22  # a larger mark is a stroke
COMMA = 0.45  # but a comma's tail may be this long
TAIL = 0.12  # and hangs this far below the digits
FOOT = 0.3  # a point lies this near the line that the digits stand on
CLEARANCE = 0.05  # nearer to a stroke, it is a piece broken off
POINT_REACH = 0.8  # further from the next digit, it is a full stop or a speck
LEADING_REACH = 0.35  # with no digit before it, only a near one is believed

# Slashes. A lean is how far a line moves right for each step up, beyond the other digits' lean.
STRAIGHT = 0.06  # a line's spread across itself, as a share of its length
LEANING = 0.17  # enough where the place or the length is a slash's too
TOPPLING = 0.6  # enough by itself
OVERSHOOT = 0.08  # of its height: a slash hangs this far below both its neighbours
LEVEL_WITH = 0.04  # and reaches as high as they do, within this
DATE_PARTS = ((1, 2, 4), (1, 2), (2, 4))  # how many digits each part of a date can have


def find_points(row: Sequence[Ink], specks: Sequence[Ink]) -> dict[Ink, str]:
    """The specks that are this row's points and commas."""
    height = digit_height(row)
    tall = [mark for mark in row if mark.height > COMMA * height]
    points: dict[Ink, str] = {}
    if not tall:
        return points
    top, bottom = min(mark.low[1] for mark in tall), max(mark.high[1] for mark in tall)
    for speck in specks:
        is_small = speck.width < POINT * height and speck.height < COMMA * height
        is_near = is_small and top < speck.centre[1] < bottom + FOOT * height
        if is_near and (sign := _sign(speck, tall, height)):
            points[speck] = sign
    return points


def _sign(speck: Ink, tall: list[Ink], height: float) -> str:
    x, y = speck.centre
    before = max((m for m in tall if m.centre[0] < x), key=lambda m: m.centre[0], default=None)
    after = min((m for m in tall if m.centre[0] >= x), key=lambda m: m.centre[0], default=None)
    if not after or after.low[0] - x > (POINT_REACH if before else LEADING_REACH) * height:
        return ""
    beside = [before, after] if before else [after]
    feet = [mark.high[1] for mark in beside]
    if not min(feet) - FOOT * height < y < max(feet) + FOOT * height:
        return ""
    for mark in beside:
        foot = mark.points[mark.points[:, 1] > mark.high[1] - FOOT * height, 0]
        if foot.min() < x < foot.max() or distance(speck, mark) < CLEARANCE * height:
            return ""
    if speck.high[1] > max(feet) + TAIL * height and speck.height > TAIL * height + speck.width / 2:
        return ","
    return "." if speck.size < POINT * height else ""


def separators(row: Sequence[Ink], points: dict[Ink, str]) -> list[str]:
    """What is written before each digit: nothing, a space, a point or a comma."""
    height = max(ink.height for ink in row) or 1
    centres = np.array([ink.centre[0] for ink in row])
    halves = np.array([max(ink.width / height, NARROWEST_DIGIT) / 2 for ink in row])
    gaps = np.diff(centres) / height - halves[1:] - halves[:-1]
    space = _least_space(sorted(gaps.tolist()))
    before = ["", *(" " if gap >= space else "" for gap in gaps)]
    for point, sign in points.items():
        place = int(np.count_nonzero(centres < point.centre[0]))
        if place == len(row):
            continue
        left = (point.low[0] - row[place - 1].high[0]) / height if place else 0
        right = (row[place].low[0] - point.high[0]) / height
        before[place] = sign
        if max(left, right) >= UNEVEN:  # as in "1 .5", or "1, 2"
            before[place] = f" {sign}" if left > right else f"{sign} "
    return before


def _least_space(gaps: list[float]) -> float:
    """`gaps` are in rising order."""
    if gaps and gaps[0] >= SPREAD_OUT:
        return gaps[0]
    least = ALWAYS_A_SPACE
    for count, (narrower, gap) in enumerate(pairwise(gaps), start=1):
        if count >= TIGHT_GAPS and gap > max(LEAST_SPACE, STANDS_OUT * narrower):
            return min(gap, least)
        if gap > max(LEAST_SPACE, WIDER * narrower):
            least = min(max(gap, UNEVEN), least)
    return least


def slashes(number: Sequence[Guess]) -> list[int]:
    """The places of strokes that may be slashes. The network takes any of them for a 1."""
    lines = [at for at in range(1, len(number) - 1) if _is_a_line(number[at])]
    if not lines:
        return []
    leans = [_lean(found.ink) for found in number]
    hand = max(0.0, float(np.median(np.delete(leans, lines))))
    leaning = [at for at in lines if leans[at] - hand > LEANING]
    found = {
        at
        for at in leaning
        if leans[at] - hand > TOPPLING
        or _overshoots(*(each.ink for each in number[at - 1 : at + 2]))
    }
    # Of the 1s and slashes in a date, the slashes are the two that lean most.
    if len(leaning) > 1:
        first, second = sorted(sorted(leaning, key=leans.__getitem__)[-2:])
        parts = first, second - first - 1, len(number) - second - 1
        if all(part in sizes for part, sizes in zip(parts, DATE_PARTS, strict=True)):
            found |= {first, second}
    return sorted(found)


def _is_a_line(found: Guess) -> bool:
    ink = found.ink
    if found.digit != 1 or not ink.height:
        return False
    x, y = ink.points.T
    return bool(np.std(x + _lean(ink) * y) < STRAIGHT * ink.height)


def _lean(ink: Ink) -> float:
    x, y = (ink.points - ink.points.mean(axis=0)).T
    return float(-(x @ y) / (y @ y)) if y.any() else 0


def _overshoots(before: Ink, line: Ink, after: Ink) -> bool:
    top, bottom = min(before.low[1], after.low[1]), max(before.high[1], after.high[1])
    above, below = (top - line.low[1]), (line.high[1] - bottom)
    return bool(above > -LEVEL_WITH * line.height and below > OVERSHOOT * line.height)
