"""The first chapter's ending: what the visitor now knows, and where to go next."""

import streamlit as st

from core.plots import panels

from ...server import cache
from ...widgets import figure, links, models
from .. import subject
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
    entries = (models.one_vs_all(), cache.network(), cache.convnet())
    figure.show(
        panels.row(
            panels.digit(digit.x, digit.name, digit.verdict(answer)),
            "→",
            panels.templates(model.thetas[0], "Features that a network learnt"),
            "→",
            panels.answer(answer, "An answer"),
            panels.bars(
                {e.name: e.score("test").accuracy for e in entries}, "Test digits read rightly"
            ),
        ),
        "step",
    )
    known, onward = st.columns([3, 2], gap="medium")
    known.markdown(KNOWN)
    with onward, st.container(gap=None):
        st.markdown("**Where next**")
        links.link_to("network", "Train a network of your own", {"view": "Train your own"})
        links.link_to("draw", "Read a photo of your handwriting", {})
        links.link_to("check", "Write the code yourself, and have it checked", {})
    st.caption(CREDITS)


STEP = Step("What you now know", "Now you know how a machine reads", "", draw)
