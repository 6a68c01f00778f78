"""Step 6: only digits that a model has never seen can test it."""

import core
from core.experiments import exploring, what_if
from core.one_vs_all import LAMBDA_STOPS
from core.plots import by_lambda, panels

from ...server import experiments, sets
from ...server.entry import Entry
from ...server.jobs import Job
from ...widgets import controls, figure, models, waiting
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step

COLUMNS = 8


def choosing() -> Job[tuple[float, float]]:
    return experiments.run(_choose)


def _choose() -> tuple[float, float]:
    validation = core.load_digits("validation").unpacked()
    return what_if.choose_lambda(sets.digits("course"), validation, sets.digits("test"))


def draw(screen: Screen) -> None:
    with screen.controls:
        lam = controls.lambda_slider()
    digit, entry = subject.current(), models.one_vs_all(lam)
    parts = [
        _sheet(entry, "course", "Digits it trained on", True),
        _sheet(entry, "test", "Digits it never saw", screen.revealed),
        panels.digit(
            digit.x, f"{digit.name} is new too", digit.verdict(entry.model.predict(digit.x)[0])
        ),
    ]
    if screen.revealed:
        curves = models.lambda_curve()
        best, accuracy = waiting.result(choosing(), "Trying every λ")
        parts.append(
            by_lambda.accuracies(
                curves, lam, "Accuracy against λ", f"validation picks λ = {best:g}"
            )
        )
        screen.explain(
            int(best > LAMBDA_STOPS[0]) + int(best == LAMBDA_STOPS[-1]),
            f"Validation digits pick λ = {best:g}, which reads {accuracy:.2%} of the test digits. "
            f"The smallest λ trains best, yet reads only {curves['Test'][0]:.2%}.",
        )
    figure.show(panels.row(*parts), "step")
    screen.leads_to("compare", controls.lambda_link(lam))


def _sheet(entry: Entry[core.Network], name: str, caption: str, with_figure: bool) -> str:
    digits, score = sets.digits(name), entry.score(name)
    shown = exploring.shuffled(digits, 0, COLUMNS**2)
    note = f"{score.accuracy:.2%} of {len(digits):,} right" if with_figure else "orange is misread"
    sheet = panels.sheet(digits.X[shown], COLUMNS)
    marks = panels.marks(score.truth[shown], score.predicted[shown], COLUMNS)
    return panels.panel(panels.HEIGHT, caption, sheet, marks, note=note)


STEP = Step(
    "Unseen digits",
    "Only new handwriting is a fair test",
    "Training rewards memory. So train on one set, choose λ on a second, and report on a third.",
    draw,
    Question(
        "Which λ reads new digits best?", ("The smallest", "One in the middle", "The largest")
    ),
    code=(what_if.choose_lambda,),
    experiments=(choosing,),
)
