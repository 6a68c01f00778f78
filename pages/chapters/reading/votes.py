"""Step 2: the weighted sum, the sigmoid and the cost."""

import numpy as np

from core import logistic
from core.plots import forward, panels, scoring

from ...widgets import controls, figure, models
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step

LAMBDA = 30.0  # at which the weights look like digits


def draw(screen: Screen) -> None:
    digit, model = subject.current(), models.one_vs_all(LAMBDA).model
    with screen.controls:
        asked = controls.digit_buttons("Ask about", "ask", digit.digit)
    theta = model.thetas[0][asked]
    inputs = [digit.x, 2 * digit.x] if screen.revealed else [digit.x]
    zs = [float(logistic.scores(theta, x)) for x in inputs]
    votes = [model.votes(x, asked) for x in inputs]
    figure.show(
        panels.row(
            panels.digit(inputs[-1], f"{digit.name}, {'2x' if screen.revealed else 'x'}"),
            "×",
            panels.signed(theta[1:], "The weights, θ", f"of “is it {scoring.a_digit(asked)}?”"),
            "=",
            panels.signed(
                votes[-1],
                "The votes",
                forward.sum_in_words(votes[-1], theta[0]),
                1.5 * max(abs(votes[0])),
            ),
            "→",
            scoring.on_the_sigmoid(zs),
            scoring.cost_of(zs[-1], asked),
        ),
        "step",
    )
    screen.leads_to("one_vs_all", controls.lambda_link(LAMBDA))
    if screen.revealed:
        (was, now), (h_was, h_now) = map(sum, votes), logistic.sigmoid(np.array(zs))
        screen.explain(
            0,
            f"Their sum goes from {was:.2f} to {now:.2f}. But h slides along a curve that never "
            f"leaves 0 to 1: here from {h_was:.3f} to {h_now:.3f}.",
        )


STEP = Step(
    "The sigmoid and the cost",
    "A score is a sum of votes",
    "Each pixel has a weight: ink on blue says yes, on orange no. Sure and wrong costs the most.",
    draw,
    Question(
        "Press twice as hard, so that every pixel doubles. What always doubles with it?",
        ("The votes", "The answer h", "Both"),
    ),
    "h = g(θ₀ + θ₁x₁ + … + θ₄₀₀x₄₀₀) <small>or g(w · x + b) in the 2022 course</small>",
    (logistic.scores, logistic.sigmoid, logistic.log_loss),
)
