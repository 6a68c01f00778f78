"""Step 5: too simple a model, or too little data."""

from functools import partial

import core
from core.experiments import learning_curves
from core.experiments.learning_curves import COUNTS, LARGE, SMALL, USUAL, Diagnosis
from core.plots import learning_charts, panels

from ...server import experiments, sets
from ...server.jobs import Job
from ...widgets import figure, waiting
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step

VALIDATED = 3_000
CURES = ("More data", "More units", "More λ")


def diagnosing(hidden: int) -> Job[Diagnosis]:
    return experiments.run(_diagnose, hidden)


def _diagnose(hidden: int) -> Diagnosis:
    return learning_curves.diagnose(hidden, core.load_digits("validation")[:VALIDATED].unpacked())


def draw(screen: Screen) -> None:
    small = waiting.result(diagnosing(SMALL), "Training small networks")
    screen.leads_to("network", {"view": "Train your own", "hidden": "2"})
    if not screen.revealed:
        so_far = small.curve[: COUNTS.index(USUAL) + 1]
        digit, model, shown = subject.current(), so_far[-1].model, sets.digits("test")[:64]
        marks = panels.marks(shown.labels, model.predict(shown.X), 8)
        parts = [
            learning_charts.learning_curve(so_far, f"{SMALL} hidden units"),
            panels.panel(panels.HEIGHT, "Orange is misread", panels.sheet(shown.X, 8), marks),
            panels.digit(digit.x, digit.name, digit.verdict(model.predict(digit.x)[0])),
        ]
        figure.show(panels.row(*parts), "step")
        return

    large = waiting.result(diagnosing(LARGE), "Training large networks")
    parts = []
    for hidden, fault, found in ((SMALL, "bias", small), (LARGE, "variance", large)):
        best = 1 + CURES.index(min(CURES, key=found.cures.__getitem__))
        parts.append(learning_charts.learning_curve(found.curve, f"{hidden} units: high {fault}"))
        note = f"as it is, it has {USUAL:,} examples"
        parts.append(
            panels.bars(found.cures, "Its error on new digits", note, [best], 0.4, 220, ".1%")
        )
    figure.show(panels.row(*parts), "step")
    screen.explain(
        CURES.index(min(CURES, key=small.cures.__getitem__)),
        "It does not fit even its own examples: that is bias. The large one fits them and still "
        "slips on new ones: that is variance, which more data cures, and λ a little.",
    )


STEP = Step(
    "Bias and variance",
    "Two ways to be wrong, with different cures",
    "To tell them apart, plot a model's error on its own examples beside its error on new digits.",
    draw,
    Question("This small network misreads a lot. What will help it most?", CURES),
    code=(learning_curves.errors,),
    experiments=(partial(diagnosing, SMALL), partial(diagnosing, LARGE)),
)
