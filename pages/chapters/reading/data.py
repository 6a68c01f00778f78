"""Step 1: a picture is a row of numbers."""

from core import pixels
from core.experiments import what_if
from core.plots import panels, unrolling

from ...server import experiments, sets
from ...server.jobs import Job
from ...widgets import figure, models, waiting
from ...widgets.links import linked
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step

EVERY = 60  # the table shows one row in so many


def scrambling() -> Job[float]:
    return experiments.run(what_if.scrambled_accuracy, sets.digits("course"), sets.digits("test"))


def draw(screen: Screen) -> None:
    digit, X = subject.current(), sets.digits("course").X[::EVERY]
    column = screen.controls.slider("Column of the picture", 0, 19, 9, **linked("column"))
    screen.leads_to("data", {"digit": str(digit.digit), "column": str(column)})
    if not screen.revealed:
        picture = unrolling.numbered(digit.x, column, digit.name)
        table = unrolling.table(
            digit.x,
            X,
            column,
            "Its row, above the table X",
            f"a row for each digit, 0s first: here every {EVERY}th of the course's 5,000",
        )
        figure.show(panels.row(picture, "→", table), "step")
        return

    before = models.one_vs_all().score("test").accuracy
    after = waiting.result(scrambling(), "Training on scrambled pixels")
    x, X = digit.x[what_if.SCRAMBLED], X[:, what_if.SCRAMBLED]
    figure.show(
        panels.row(
            unrolling.numbered(x, column, f"{digit.name}, scrambled"),
            unrolling.table(
                x, X, column, "The table X, scrambled", "every row in the same new order"
            ),
            panels.bars({"As they were": before, "Scrambled": after}, "Test digits read rightly"),
        ),
        "step",
    )
    screen.explain(
        1,
        f"Trained again, it reads {after:.2%}. Each pixel gets a weight of its own, so the weights "
        "simply move with them. The model has no idea of “next to”.",
    )


STEP = Step(
    "The data",
    "A picture is 400 numbers",
    "Read it column by column, and it becomes one row of a table. That row is all a model gets.",
    draw,
    Question(
        "Scramble the 400 pixels, the same way in every picture, and train. How will it do?",
        ("Much worse", "Just as well"),
    ),
    code=(pixels.to_rows,),
    experiments=(scrambling,),
)
