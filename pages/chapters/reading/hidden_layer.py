"""Step 7: a hidden layer, and why it needs its sigmoid."""

import core
from core.experiments import what_if
from core.network import forward
from core.plots import panels

from ...server import cache, experiments, sets
from ...server.jobs import Job
from ...widgets import figure, live_network, models, waiting
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step

PEER_LAMBDA = 3.0  # one-vs-all at its best on the test digits


def training_without() -> Job[what_if.Linear]:
    return experiments.run(what_if.without_the_sigmoid, sets.digits("course"), sets.digits("test"))


def draw(screen: Screen) -> None:
    network = cache.network()
    with screen.controls:
        digit = subject.chosen()
    screen.leads_to("network", digit.link)
    if not screen.revealed:
        live_network.of_digit(network.model, digit.x)
        return

    linear = waiting.result(training_without(), "Training without the sigmoid")
    accuracies = {
        f"One-vs-all, λ = {PEER_LAMBDA:g}": models.one_vs_all(PEER_LAMBDA).score("test").accuracy,
        "Network without the sigmoid": linear.accuracy,
        "Network with it": network.score("test").accuracy,
    }
    answer = core.Network((linear.merged,)).predict(digit.x)[0]
    figure.show(
        panels.row(
            panels.digit(digit.x, digit.name, digit.verdict(answer)),
            panels.templates(
                linear.merged, "Its two layers, multiplied into one", "ten templates again"
            ),
            panels.bars(accuracies, "Test digits read rightly", stressed=[1]),
        ),
        "step",
    )
    screen.explain(
        1,
        "Two matrices in a row multiply into one, which leaves one template for each digit. The "
        "bend of the sigmoid is what lets hidden units add anything.",
    )


STEP = Step(
    "The network",
    "A hidden layer finds features of its own",
    "A digit is written in many ways. So 25 units look for patterns, and the outputs weigh those.",
    draw,
    Question(
        "Take the sigmoid out of the hidden layer, and train again. What can it learn?",
        ("As much as before", "No more than one-vs-all"),
    ),
    "hidden = g(Θ⁽¹⁾x), &nbsp; outputs = g(Θ⁽²⁾ hidden)",
    (forward,),
    (training_without,),
)
