"""Step 4: ten classifiers, of which the most confident wins."""

from core.arrays import Vector
from core.experiments import what_if
from core.plots import panels, scoring

from ...server import cache, experiments, sets
from ...server.jobs import Job
from ...widgets import controls, figure, models, waiting
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step
from .votes import LAMBDA


def adding_up() -> Job[Vector]:
    model = cache.one_vs_all(LAMBDA).result().model
    return experiments.run(what_if.score_totals, model, sets.digits("test"))


def draw(screen: Screen) -> None:
    with screen.controls:
        digit = subject.chosen()
    [theta] = models.one_vs_all(LAMBDA).model.thetas
    h, answer = what_if.ask_all_ten(theta, digit.x)
    parts = [
        panels.digit(digit.x, digit.name, digit.verdict(answer)),
        "→",
        scoring.ten_opinions(theta, digit.x, h, answer, screen.revealed),
        "→",
        panels.answer(answer, "The highest"),
    ]
    if screen.revealed:
        totals = waiting.result(adding_up(), "Adding up")
        parts.append(scoring.totals(totals, h.sum()))
        screen.explain(
            1,
            "Each classifier is trained alone, so several can say yes, or none. On the test digits "
            f"the ten add up to anything from {totals.min():.2f} to {totals.max():.2f}.",
        )
    figure.show(panels.row(*parts), "step")
    screen.leads_to("one_vs_all", controls.lambda_link(LAMBDA))


STEP = Step(
    "One-vs-all",
    "Ask ten questions, and take the surest yes",
    "A classifier answers only yes or no. So train ten: “is it a 0?”, “is it a 1?”, and so on.",
    draw,
    Question("Each score is a probability. Do the ten add up to 1?", ("Always", "Not usually")),
    code=(what_if.ask_all_ten,),
    experiments=(adding_up,),
)
