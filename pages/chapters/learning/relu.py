"""Step 6: ReLU and softmax, beside the sigmoid."""

import core
from core import activations, logistic
from core.experiments import starts
from core.plots import learning_charts, panels

from ...server import cache, experiments, films, sets
from ...server.jobs import Job
from ...widgets import figure, waiting
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step

NAMES = {"Sigmoid": "sigmoid", "ReLU": "relu"}


def racing() -> Job[tuple[str, list[float]]]:
    """The chart, and where each ends."""
    return experiments.run(_race)


def _race() -> tuple[str, list[float]]:
    test = films.watched()
    runs = {
        name: starts.three_hidden_layers(sets.digits("course"), key) for name, key in NAMES.items()
    }
    curves = {
        name: [core.evaluate(each.model, test).accuracy for each in run]
        for name, run in runs.items()
    }
    return learning_charts.race(runs, curves, "Three hidden layers"), [
        curve[-1] for curve in curves.values()
    ]


def draw(screen: Screen) -> None:
    with screen.controls:
        digit = subject.chosen()
    model = cache.network().model
    sums, [scores] = logistic.scores(model.thetas[0], digit.x), model.scores(digit.x[None])
    parts = [
        learning_charts.activation(
            "sigmoid", sums, "The sigmoid", "dots: the 25 hidden units' sums"
        ),
        learning_charts.activation("relu", sums, "ReLU", "the same sums"),
        learning_charts.ten_scores(logistic.sigmoid(scores), "Ten sigmoids"),
        learning_charts.ten_scores(logistic.softmax(scores[None])[0], "Softmax"),
    ]
    if screen.revealed:
        chart, (sigmoid, relu) = waiting.result(racing(), "Training both")
        parts.append(chart)
        screen.explain(
            int(relu > sigmoid),
            f"With softmax it gets to {relu:.0%}, and the sigmoid to {sigmoid:.0%}. Each "
            "sigmoid passes back a quarter of the error at most; a ReLU that is on passes it all.",
        )
    else:
        parts.insert(0, panels.digit(digit.x, digit.name))
    figure.show(panels.row(*parts), "step")
    screen.leads_to("network", {"view": "Train your own", "activation": "relu"})


STEP = Step(
    "ReLU and softmax",
    "Today's networks bend differently",
    "Hidden units use ReLU, which is zero and then a straight line. Softmax makes the outputs "
    "share 1.",
    draw,
    Question(
        "Stack three hidden layers, and take the same steps. Which learns sooner?",
        ("The sigmoid", "The ReLU"),
    ),
    "ReLU(z) = max(0, z), &nbsp; softmax(z)ₖ = exp zₖ / Σ exp zⱼ",
    (activations.relu, logistic.softmax),
    (racing,),
)
