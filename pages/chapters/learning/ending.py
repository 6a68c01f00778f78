"""The second chapter's ending."""

from core.plots import panels

from ...widgets import waiting
from .. import farewell, subject
from ..step import Screen, Step
from .opening import learning

KNOWN = """
- **Backpropagation** passes each output's error back, and a **gradient check** keeps it honest.
- Weights start **random**, or the hidden units would stay alike.
- **Bias** wants more units; **variance** wants more data or more λ.
- **ReLU** helps deep networks learn, and **filters** find a stroke wherever it lies.
"""


def draw(_: Screen) -> None:
    digit, learnt = subject.current(), waiting.result(learning(), "Training").models[-1]
    farewell.show(
        (
            panels.digit(digit.x, digit.name, digit.verdict(learnt.predict(digit.x)[0])),
            "→",
            panels.templates(learnt.thetas[0], "Features that no one designed"),
        ),
        KNOWN,
        "Put it to work:",
        (
            ("network", "Train a ReLU network", {"view": "Train your own", "activation": "relu"}),
            ("draw", "Try to break the convolutional network", {"tab": "Break it"}),
            ("check", "Check your backpropagation, or bring a network", {}),
        ),
    )


STEP = Step("What you now know", "Now you know how a network learns", "", draw)
