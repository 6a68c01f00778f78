"""Step 2: one step of descent on one example."""

from functools import partial

import core
from core.experiments import blame
from core.plots import forward, panels
from core.plots.diagram import weight_symbols
from core.plots.scoring import a_digit

from ...server import sets
from ...widgets import figure, player, waiting
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step
from . import diagrams
from .error import student

FRAME_MILLISECONDS = 1_500
WATCHED = 2_000  # test digits
LABELS = ("Before", "After one step", "After two steps")


def draw(screen: Screen) -> None:
    with screen.controls:
        digit = subject.chosen_to_learn_from()
    x, k = digit.x, digit.digit
    models = [waiting.result(student(k), "Training")]
    while len(models) < len(LABELS):
        models.append(blame.learn(models[-1], x, k))
    if not screen.revealed:
        frames = [
            diagrams.frame(model, partial(forward.picture, x=x), _words(label, model, digit))
            for label, model in zip(LABELS, models, strict=True)
        ]
        player.show(frames, LABELS, "one_step", weight_symbols(models[0]), FRAME_MILLISECONDS)
        return

    test = sets.digits("test")[:WATCHED]
    scores = [model.probabilities(x)[0, k] for model in models]
    rest = [blame.accuracy_on_the_rest(model, k, test) for model in models]
    figure.show(
        panels.row(
            panels.digit(x, digit.name),
            panels.bars(
                dict(zip(LABELS, scores, strict=True)), f"Its score as {a_digit(k)}", style=".2f"
            ),
            panels.bars(
                dict(zip(LABELS, rest, strict=True)),
                "The other nine digits, read rightly",
                style=".0%",
            ),
        ),
        "step",
    )
    screen.explain(
        2 if rest[-1] < rest[0] else int(rest[-1] == rest[0]),
        f"They go from {rest[0]:.0%} to {rest[-1]:.0%}, because all digits share the weights. So "
        "real training takes shorter steps, each on the average gradient of many examples.",
    )


def _words(label: str, model: core.Network, digit: subject.Subject) -> str:
    score = model.probabilities(digit.x)[0, digit.digit]
    return (
        f"{label}, the {digit.digit} scores {score:.2f}, and it reads {model.predict(digit.x)[0]}."
    )


STEP = Step(
    "One step",
    "One step, and the answer improves",
    "Every weight moves against its gradient. This network learns a digit that it had never been "
    "shown.",
    draw,
    Question(
        "Those steps were for this one digit. How does it now read the other nine?",
        ("Better", "The same", "Worse"),
    ),
    "Θ⁽ˡ⁾ := Θ⁽ˡ⁾ − α δ⁽ˡ⁺¹⁾ᵀ a⁽ˡ⁾",
    (blame.learn,),
)
