"""Step 1: one example's error flows backwards."""

from functools import partial

import core
from core import backprop
from core.experiments import blame
from core.plots import backward, forward, panels
from core.plots.diagram import weight_symbols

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
        digit = subject.chosen()
    x, k = digit.x, digit.digit
    model = waiting.result(student(k), "Training")
    traced = blame.blame(model, x, k)
    unit = backward.most_blamed(traced)
    if screen.revealed:
        parts = (
            panels.digit(x, digit.name),
            backward.blame_by_firing(traced),
            backward.slope_by_firing(),
        )
        figure.show(panels.row(*parts), "step")
        screen.explain(
            1,
            "A unit that is fully on or off lies on the sigmoid's flat, where a nudge changes "
            "nothing, "
            f"so little error reaches it. Here the most blamed had fired {traced.a[1][unit]:.2f}.",
        )
        return

    frames = [
        diagrams.frame(
            model,
            lambda diagram: forward.picture(diagram, x),
            f"This network was never shown a {k}, so it reads {model.predict(x)[0]}.",
        )
    ]
    words = {
        2: f"An output's error is score minus truth. The {k}'s is {traced.delta(2)[k]:.2f}.",
        1: "The errors run back along the same weights. Each hidden unit adds up what reaches it.",
        0: f"Unit {unit + 1} has the most, {traced.delta(1)[unit]:.2f}. That times the ink is "
        "its weights' gradient.",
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
        "Which hidden units get the most blame?", ("Those fully on", "Those half on", "Those off")
    ),
    "δ⁽³⁾ = a⁽³⁾ − y, &nbsp; δ⁽²⁾ = δ⁽³⁾Θ⁽²⁾ ⊙ a⁽²⁾(1 − a⁽²⁾)",
    (backprop.cost_and_gradients,),
    (student,),
)
