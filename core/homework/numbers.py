"""The likely cause of a number that a learner got, in any language. No code is run."""

import re
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from .reference.cases import COST_CASE, RIGHT, Part
from .reference.mistakes import MISTAKES, Figure, Mistake

MAX_LENGTH = 500
NUMBER = re.compile(
    r"(?<![\w.])[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\bnan\b|\binf\b", re.IGNORECASE
)
# The figures that the course's handouts and the tutorial give.
PUBLISHED = {
    Figure.ONE_VS_ALL_ACCURACY: [96.46],
    Figure.NETWORK_ACCURACY: [97.52],
    Figure.NETWORK_COST: [0.287629, 0.383770, 0.576051],
}
NOT_FINITE = Mistake(
    "A logarithm met 0, or a negative number",
    "log(1 - h) fails once z reaches 37, and at once if h is not a sigmoid's output.",
)

Question = Part | Figure
QUESTIONS: dict[str, Question] = {"Cost": Part.COST, "Gradient": Part.GRADIENT}
QUESTIONS |= {figure.value: figure for figure in Figure}


@dataclass(frozen=True)
class Diagnosis:
    is_right: bool
    right: list[float]
    causes: list[Mistake]  # a right value may have one too


def diagnose(question: Question, typed: str) -> Diagnosis:
    count = COST_CASE.theta.size if question is Part.GRADIENT else 1
    values, slack = _parse(typed, count)
    is_accuracy = question in (Figure.ONE_VS_ALL_ACCURACY, Figure.NETWORK_ACCURACY)
    # 0.12 could be a share or a percentage, so both are tried.
    scales = (1, 100) if is_accuracy and "%" not in typed and values[0] <= 1 else (1,)

    def matches(known: tuple[float, float] | list[float], scale: int) -> bool:
        if isinstance(known, tuple):
            is_fraction_meant = scale == 1 and len(scales) > 1 and values[0] > 0.5
            return known[0] <= scale * values[0] <= known[1] and not is_fraction_meant
        reach = np.minimum(scale * slack, 0.051) + 1e-6
        return bool(
            (abs(np.reshape(known, (-1, count)) - scale * values) <= reach).all(axis=1).any()
        )

    def is_given_by(known: tuple[float, float] | list[float] | None) -> bool:
        return known is not None and any(matches(known, scale) for scale in scales)

    if isinstance(question, Part):
        right = np.ravel(RIGHT[question](COST_CASE)).tolist()
        gives = {
            m: np.ravel(m.values[question](COST_CASE)).tolist()
            for m in MISTAKES
            if question in m.values
        }
    else:
        right = PUBLISHED[question]
        gives = {m: m.prints[question] for m in MISTAKES if question in m.prints}
    is_right = is_given_by(right)
    causes = [
        m for m, known in gives.items() if is_given_by(known) and not (is_right and known != right)
    ]
    return Diagnosis(is_right, right, causes if np.isfinite(values).all() else [NOT_FINITE])


def _parse(typed: str, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The numbers, and one unit of each one's last digit: displays both round and cut."""
    text = typed[:MAX_LENGTH].replace("\N{MINUS SIGN}", "-").rpartition("=")[2]
    found = NUMBER.findall(text)
    if len(found) != count and "." not in text:
        found = NUMBER.findall(re.sub(r"(?<=\d),(?=\d)", ".", text))
    if len(found) != count:
        wanted = "one number" if count == 1 else f"{count} numbers"
        raise InputError(f"Type {wanted}, as your program printed it. This has {len(found)}.")
    places = [len(re.split("[eE]", number)[0].partition(".")[2]) for number in found]
    exponents = [float(re.split("[eE]", number + "e0")[1]) for number in found]
    return np.array(found, float), 0.99 * 10.0 ** np.minimum(np.subtract(exponents, places), 9)
