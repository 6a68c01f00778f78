"""Step 1: one example's error flows backwards."""

from functools import partial

import core
from core import backprop
from core.experiments import blame
from core.plots import backward, forward, panels
from core.plots.diagram import weight_symbols
from core.plots.scoring import a_digit

from ...server import experiments, sets
from ...server.jobs import Job
from ...widgets import figure, player, waiting
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step
from . import diagrams

FRAME_MILLISECONDS = 2_600
LABELS = ("Forward", "The error", "Backward", "The gradient")


def student(digit: int = subject.STAND_IN) -> Job[core.Network]:
    return experiments.run(blame.never_shown, digit, sets.digits("course"))


def draw(screen: Screen) -> None:
    with screen.controls:
        digit = subject.chosen_to_learn_from()
    x, k = digit.x, digit.digit
    model = waiting.result(student(k), "Training")
    traced = blame.blame(model, x, k)
    if screen.revealed:
        parts = (
            panels.digit(x, digit.name),
            backward.blame_by_firing(traced),
            backward.slope_by_firing(),
        )
        figure.show(panels.row(*parts), "step")
        screen.explain(
            1,
            "Its share is the sigmoid's slope, a (1 − a). Fully on or off, a unit lies on the "
            "flat, where a nudge changes little. "
            "The dots scatter because here a different error reaches each.",
        )
        return

    frames = [
        diagrams.frame(
            model,
            lambda diagram: forward.picture(diagram, x),
            f"This network was never shown {a_digit(k)}, and it reads {model.predict(x)[0]}.",
        )
    ]
    unit = backward.most_blamed(traced)
    change = "rise" if traced.delta(1)[unit] < 0 else "fall"
    words = {
        2: f"An error is score minus target: the {k}'s is {backward.signed(traced.delta(2)[k])}. "
        "Blue should rise, and orange fall.",
        1: "The errors run back along the weights. Blue asks a unit to fire more, and orange less.",
        0: f"Unit {unit + 1} has the largest error, {backward.signed(traced.delta(1)[unit])}. That "
        f"times the ink is its gradient, so these weights should {change}.",
    }
    for reached, caption in words.items():
        picture = partial(backward.picture, blame=traced, digit=k, reached=reached)
        frames.append(diagrams.frame(model, picture, caption))
    player.show(frames, LABELS, "error", weight_symbols(model), FRAME_MILLISECONDS)


STEP = Step(
    "Backpropagation",
    "The error flows backwards",
    "Only the outputs can be marked right or wrong. The weights pass the blame on to the hidden "
    "units.",
    draw,
    Question(
        "The same error reaches three hidden units. Which takes the most blame?",
        ("One fully on", "One half on", "One that is off"),
    ),
    "δ⁽³⁾ = a⁽³⁾ − y, &nbsp; δ⁽²⁾ = δ⁽³⁾Θ⁽²⁾ ⊙ g&prime;(z⁽²⁾)",
    (backprop.cost_and_gradients,),
    tuple(partial(student, digit) for digit in range(10)),
)
