"""Step 5: what λ does to the weights."""

from core import logistic
from core.experiments import what_if
from core.one_vs_all import LAMBDA_STOPS
from core.plots import by_lambda, panels

from ...widgets import controls, figure, models
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step


def draw(screen: Screen) -> None:
    with screen.controls:
        lam = controls.lambda_slider()
    digit, entry = subject.current(), models.one_vs_all(lam)
    model = entry.model
    answer = model.predict(digit.x)[0]
    if screen.revealed:
        training = models.lambda_curve()["Training"]
        caption = f"Training accuracy: {entry.score('course').accuracy:.2%}"
        chart = by_lambda.accuracies({"Training": training}, lam, caption, "against λ")
        screen.explain(
            int(training[-1] < training[0]),
            f"It goes from {training[0]:.2%} at λ = {LAMBDA_STOPS[0]:g} to {training[-1]:.2%} at "
            f"λ = {LAMBDA_STOPS[-1]:g}. The speckle was memorising single examples.",
        )
    else:
        sizes = [what_if.largest_weight(models.one_vs_all(stop).model) for stop in LAMBDA_STOPS]
        caption = f"The largest weight: {what_if.largest_weight(model):.3g}"
        chart = by_lambda.largest_weights(sizes, lam, caption)
    figure.show(
        panels.row(
            panels.templates(
                model.thetas[0], f"The weights at λ = {lam:g}", "each on its own scale"
            ),
            panels.signed(
                model.votes(digit.x, answer), f"{digit.name}'s votes", digit.verdict(answer)
            ),
            chart,
        ),
        "step",
    )
    screen.leads_to("one_vs_all", controls.lambda_link(lam))


STEP = Step(
    "What λ does",
    "λ puts a price on large weights",
    "Left alone, weights grow to fit every quirk. Slide λ up, and the speckle goes.",
    draw,
    Question("As λ grows, what does accuracy on the training digits do?", ("It rises", "It falls")),
    "J = average cost + λ/2m · Σ θⱼ²",
    (logistic.cost_and_gradient,),
)
