"""Comparing a learner's values with the right ones, and with those of the known mistakes."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...arrays import DIGITS, Array
from ..reference import mistakes
from ..reference.cases import PREDICTORS, RIGHT, Case, Part
from ..reference.mistakes import MISTAKES, Mistake
from ..report import Verdict
from . import wording
from .runs import RIGHT_FINDING, Finding, Nearness, mistaken

TOLERANCE = 3e-4  # leaves room for the small constant that many solutions put inside their logs
WIDEST_START = 0.3  # the spread of first weights: the course's ±0.12 has 0.07, and ±1 has 0.58
OFF_CENTRE = 6  # standard errors of the mean, which chance reaches once in 500 million


def misshapen(part: Part, case: Case, value: Array) -> Finding | None:
    if part is Part.TRAINING:
        shape: tuple[int, ...] = (DIGITS, case.theta.size)
    else:
        shape = case.theta.shape if part is Part.INITIALISATION else _right(part, case).shape
    if value.squeeze().shape == shape:
        return None
    detail = f"With {case}, it returns {wording.shape(value.shape)}, not {wording.shape(shape)}."
    known = None if shape else mistakes.NOT_SUMMED
    if part in PREDICTORS:
        known = {1: mistakes.ONE_ANSWER, DIGITS: mistakes.DOWN_COLUMNS}.get(value.size)
    if known:
        return mistaken(known, detail, nearness=Nearness.KNOWN_SHAPE, progress=-value.size)
    return Finding(Verdict.WRONG, Nearness.SHAPE, (detail,), "It has the wrong shape", -value.size)


def assess(part: Part, cases: Sequence[Case], values: Sequence[Array]) -> Finding:
    pairs = [(case, value.squeeze()) for case, value in zip(cases, values, strict=True)]
    wrong = [(case, v) for case, v in pairs if not is_close(part, case, v, _right(part, case))]
    if not wrong:
        return RIGHT_FINDING
    case, value = wrong[0]
    right = _right(part, case)
    example = wording.example(case, value, right, part in PREDICTORS)
    if part is Part.NETWORK_GRADIENT:
        example = (wording.layers(_layers_off(case, value, right)), *example)
    for mistake in MISTAKES:
        if part not in mistake.values or mistake is mistakes.OVERWRITES:
            continue
        if all(_is_made(mistake, part, case, value) for case, value in pairs):
            nearness = Nearness.BROADCAST if mistake.from_shapes else Nearness.KNOWN
            return mistaken(mistake, *example, nearness=nearness)
    agreeing = np.isclose(value, right, rtol=TOLERANCE).mean()
    gap = np.nan_to_num(np.abs(value - right).mean(), nan=1e9, posinf=1e9)
    progress = float(agreeing + TOLERANCE / (1 + gap))
    return Finding(Verdict.WRONG, Nearness.VALUE, example, "It gives a wrong value", progress)


def assess_initial_weights(cases: Sequence[Case], values: Sequence[Array]) -> Finding:
    for case, W in zip(cases, values, strict=True):
        seen = f"With {case}, they run from {W.min():.3g} to {W.max():.3g}."
        if not np.isfinite(W).all() or W.std() > WIDEST_START:
            return mistaken(mistakes.NOT_SMALL, seen)
        if len(np.unique(W, axis=0)) < len(W) or not np.ptp(W, axis=1).all():
            return mistaken(mistakes.NOT_RANDOM, seen)
        if abs(W[:, 1:].mean()) > OFF_CENTRE * W[:, 1:].std() / np.sqrt(W[:, 1:].size):
            return mistaken(mistakes.NOT_CENTRED, seen)
    return RIGHT_FINDING


def is_close(part: Part, case: Case, value: Array, expected: Array) -> bool:
    if part in PREDICTORS:
        return np.array_equal(value, expected)
    if part is Part.NETWORK_GRADIENT:
        return not _layers_off(case, value, expected)
    return _is_near(value, expected)


def _is_near(value: Array, expected: Array) -> bool:
    return bool(np.abs(value - expected).max() <= TOLERANCE * np.abs(expected).max())


def _layers_off(case: Case, value: Array, expected: Array) -> list[int]:
    layers = zip(*(np.split(v, [case.theta.size]) for v in (value, expected)), strict=True)
    return [number for number, pair in enumerate(layers, start=1) if not _is_near(*pair)]


def _is_made(mistake: Mistake, part: Part, case: Case, value: Array) -> bool:
    expected = _made(mistake, part, case)
    return expected is not None and is_close(part, case, value, expected)


@lru_cache(maxsize=64)
def _right(part: Part, case: Case) -> Array:
    return np.squeeze(RIGHT[part](case))


@lru_cache(maxsize=512)
def _made(mistake: Mistake, part: Part, case: Case) -> Array | None:
    try:
        return np.squeeze(mistake.values[part](case))
    except ValueError:  # not possible at this size
        return None
