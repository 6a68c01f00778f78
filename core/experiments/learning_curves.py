"""Error against the number of examples, which tells too simple a model from too little data."""

from dataclasses import dataclass

from ..digits import Digits, training_sample
from ..evaluation import evaluate
from ..network import Network
from ..solvers.minibatch import train_network

USUAL = 1_000  # examples, before any cure
SMALL, LARGE = 3, 50  # hidden units
WEAK, STRONG = 0.01, 1.0  # λ
# A small set needs more passes, or stopping too soon would be taken for bias.
PASSES = {100: 200, 300: 200, 1_000: 100, 5_000: 30}
COUNTS = tuple(PASSES)


@dataclass(frozen=True, eq=False)
class Errors:
    model: Network
    training: float
    validation: float


def errors(count: int, hidden: int, lam: float, validation: Digits) -> Errors:
    training = training_sample(count)
    model = train_network(training.X, training.labels, hidden, lam, iterations=PASSES[count]).model
    return Errors(
        model, 1 - evaluate(model, training).accuracy, 1 - evaluate(model, validation).accuracy
    )


@dataclass(frozen=True, eq=False)
class Diagnosis:
    curve: list[Errors]  # at each of COUNTS
    cures: dict[str, float]  # the validation error with no cure, and with each


def diagnose(hidden: int, validation: Digits) -> Diagnosis:
    curve = [errors(count, hidden, WEAK, validation) for count in COUNTS]
    cures = {
        "As it is": curve[COUNTS.index(USUAL)],
        "More data": curve[-1],
        "More units": errors(USUAL, max(2 * hidden, LARGE), WEAK, validation),
        "More λ": errors(USUAL, hidden, STRONG, validation),
    }
    return Diagnosis(curve, {name: each.validation for name, each in cures.items()})
