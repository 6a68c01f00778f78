"""The likely cause of a number that a learner got, in any language. No code is run."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from ..errors import InputError
from .pasted import Pasted, read_numbers
from .reference.cases import COST_CASE, RIGHT, Part
from .reference.mistakes import MISTAKES, Figure, Mistake

Question = Part | Figure
Known = tuple[float, float] | list[float]  # a range, or the value's entries

QUESTIONS: dict[str, Question] = {"Cost": Part.COST, "Gradient": Part.GRADIENT}
QUESTIONS |= {figure.value: figure for figure in Figure}
ACCURACIES = (Figure.ONE_VS_ALL_ACCURACY, Figure.NETWORK_ACCURACY)
LAMBDAS = {Part.COST: COST_CASE.lam, Part.GRADIENT: COST_CASE.lam, Figure.ONE_VS_ALL_ACCURACY: 0.1}
HANDOUT_LAMBDAS = (0, 1, 3)  # at which exercise 4 prints the network's cost
# Written as `Mistake.prints` is. Solvers stop within two of the 5,000 digits of the optimum.
PUBLISHED: dict[Figure, Known] = {
    Figure.ONE_VS_ALL_ACCURACY: (96.42, 96.50),
    Figure.NETWORK_ACCURACY: [97.52],
    Figure.NETWORK_COST: [0.287629165, 0.383769859],
}
WIDEST_SLACK = 0.051  # "3" is not taken for a rounded 2.53
FIVE_DIGITS = 1e-4  # of a value: Octave prints a large one as 2.4035e+06
SINGLE_PRECISION = 1e-6  # of a value: what a sum in float32 may lose
NOT_FINITE = Mistake(
    "A logarithm met 0, or a negative number",
    "log(1 - h) fails once z reaches 37, and at once if h is not a sigmoid's output.",
)


class Verdict(Enum):
    RIGHT = auto()
    NOT_RIGHT = auto()
    NEEDS_LAMBDA = auto()  # right at one λ, which may not be the learner's
    NEEDS_DIGITS = auto()  # both the right value and another round to it


@dataclass(frozen=True)
class Diagnosis:
    verdict: Verdict
    right: str  # the right value, in words
    causes: list[Mistake]  # a right value may have one too
    yours: str = ""  # what was taken for the learner's value
    lam: float | None = None  # at which a network's cost was judged
    is_lambda_pasted: bool = False
    fits: str = ""  # another of the QUESTIONS, whose right value this is

    @property
    def is_right(self) -> bool:
        return self.verdict is Verdict.RIGHT


def diagnose(question: Question, typed: str, lam: float | None = None) -> Diagnosis:
    """`lam` is the λ of a network's cost, for text that does not give it."""
    pasted = _read(question, typed)
    if question is Figure.NETWORK_COST:
        diagnosis = _network_cost(pasted, lam)
    else:
        diagnosis = _compare(question, pasted)
    diagnosis = replace(diagnosis, yours=", ".join(f"{value:.10g}" for value in pasted.values))
    if not np.isfinite(pasted.values).all():
        return replace(diagnosis, causes=[] if question in ACCURACIES else [NOT_FINITE])
    if diagnosis.verdict is Verdict.NOT_RIGHT and not diagnosis.causes:
        return replace(diagnosis, fits=_other_question(question, pasted))
    return diagnosis


def _read(question: Question, typed: str) -> Pasted:
    pasted = read_numbers(typed, COST_CASE.theta.size if question is Part.GRADIENT else 1)
    if pasted.lam is not None and not 0 <= pasted.lam < np.inf:
        raise InputError("λ must be a number from 0 up.")
    if pasted.lam is not None and pasted.lam != LAMBDAS.get(question, pasted.lam):
        raise InputError(
            f"This line has λ = {pasted.lam:g}, but the values known here are for "
            f"λ = {LAMBDAS[question]:g}. Use that λ, or change what you computed, above."
        )
    return pasted


def _network_cost(pasted: Pasted, chosen: float | None) -> Diagnosis:
    """The handout's lines name their λ, or the value that it should give."""
    said = {
        lam
        for lam in HANDOUT_LAMBDAS
        for value in pasted.expected
        if np.isclose(value, _at(PUBLISHED[Figure.NETWORK_COST], lam), rtol=0, atol=1e-4)
    }
    lams = {*said} if pasted.lam is None else {*said, pasted.lam}
    if len(lams) > 1:
        raise InputError("This speaks of more than one λ. Paste your number alone, and choose λ.")
    if (lam := min(lams, default=chosen)) is not None:
        return replace(_compare(Figure.NETWORK_COST, pasted, lam), is_lambda_pasted=bool(lams))
    each = [_compare(Figure.NETWORK_COST, pasted, lam) for lam in HANDOUT_LAMBDAS]
    right = ", ".join(one.right for one in each)
    if any(one.verdict is not Verdict.NOT_RIGHT for one in each):
        return Diagnosis(Verdict.NEEDS_LAMBDA, right, [])
    causes = dict.fromkeys(cause for one in each for cause in one.causes)
    return Diagnosis(Verdict.NOT_RIGHT, right, list(causes))


def _compare(question: Question, pasted: Pasted, lam: float | None = None) -> Diagnosis:
    right, wrong = _known(question, lam)
    readings = [pasted]
    if question in ACCURACIES and not pasted.is_percentage and pasted.values[0] <= 1:
        share = replace(pasted, values=100 * pasted.values, slack=100 * pasted.slack)
        # 0.12 may be 0.12% or 12%, but 0.95 is hardly 0.95%.
        readings = [share] if pasted.values[0] > 0.5 else [pasted, share]

    def is_given_by(known: Known) -> bool:
        return any(_matches(reading, known) for reading in readings)

    causes = [mistake for mistake, known in wrong.items() if is_given_by(known)]
    if not is_given_by(right):
        verdict = Verdict.NOT_RIGHT
    elif any(wrong[cause] != right for cause in causes):
        verdict = Verdict.NEEDS_DIGITS
    else:
        verdict = Verdict.RIGHT
    return Diagnosis(verdict, _in_words(question, right, lam), causes, lam=lam)


def _known(question: Question, lam: float | None) -> tuple[Known, dict[Mistake, Known]]:
    """The right value, and what each mistake gives."""
    if isinstance(question, Part):
        return np.ravel(RIGHT[question](COST_CASE)).tolist(), {
            mistake: np.ravel(mistake.values[question](COST_CASE)).tolist()
            for mistake in MISTAKES
            if question in mistake.values
        }
    wrong = {each: each.prints[question] for each in MISTAKES if question in each.prints}
    if lam is None:
        return PUBLISHED[question], wrong
    right = [_at(PUBLISHED[question], lam)]
    at_lambda = {mistake: [_at(known, lam)] for mistake, known in wrong.items()}
    # At λ = 0 every mistake in the penalty gives the right value, and none is worth naming.
    return right, {mistake: known for mistake, known in at_lambda.items() if known != right}


def _at(costs: Known, lam: float) -> float:
    at_zero, at_one = costs
    return at_zero + lam * (at_one - at_zero)


def _matches(pasted: Pasted, known: Known) -> bool:
    blur = SINGLE_PRECISION * np.maximum(np.abs(known), 1)
    if isinstance(known, tuple):
        return bool(known[0] - blur[0] <= pasted.values[0] <= known[1] + blur[1])
    slack = np.minimum(pasted.slack, np.maximum(WIDEST_SLACK, FIVE_DIGITS * np.abs(known)))
    return bool(np.all(np.abs(pasted.values - known) <= slack + blur))


def _in_words(question: Question, right: Known, lam: float | None) -> str:
    if question in ACCURACIES:
        return " to ".join(f"{value:.2f}%" for value in right)
    values = ", ".join(f"{value:.6f}" for value in right)
    return values if lam is None else f"{values} at λ = {lam:g}"


def _other_question(asked: Question, pasted: Pasted) -> str:
    if asked is Part.GRADIENT:
        return ""
    for name, question in QUESTIONS.items():
        lams = HANDOUT_LAMBDAS if question is Figure.NETWORK_COST else [None]
        is_rival = question not in (asked, Part.GRADIENT)
        if is_rival and any(_compare(question, pasted, lam).is_right for lam in lams):
            return name
    return ""
