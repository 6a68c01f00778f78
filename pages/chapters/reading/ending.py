"""The first chapter's ending: what the visitor now knows, and where to go next."""

import streamlit as st

from core.plots import panels

from ...server import cache
from .. import farewell, subject
from ..step import Screen, Step

KNOWN = """
- A picture is **a row of numbers**, and a score is **a sum of votes**.
- Learning is **rolling downhill** on a cost, in steps that are not too long.
- **λ** trades memory for sense, and only **unseen digits** can judge the trade.
- A **hidden layer** learns features, but a model knows **only what it has seen**.
"""
CREDITS = (
    "After exercise 3 of Andrew Ng's Machine Learning course, and the tutorial “'Machine Learning' "
    "course: Recoding with Python, Part 5”. The digits are from MNIST, by LeCun, Cortes and Burges."
)


def draw(_: Screen) -> None:
    digit, model = subject.current(), cache.network().model
    answer = model.predict(digit.x)[0]
    farewell.show(
        (
            panels.digit(digit.x, digit.name, digit.verdict(answer)),
            "→",
            panels.templates(model.thetas[0], "Features that a network learnt"),
            "→",
            panels.answer(answer, "An answer"),
        ),
        KNOWN,
        "Chapter 2 shows how a network learns. Or:",
        (
            ("network", "Train a network of your own", {"view": "Train your own"}),
            ("draw", "Read a photo of your handwriting", {}),
            ("check", "Write the code yourself, and have it checked", {}),
        ),
    )
    st.caption(CREDITS)


STEP = Step("What you now know", "Now you know how a machine reads", "", draw)
