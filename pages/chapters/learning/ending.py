"""The second chapter's ending."""

import streamlit as st

from core.plots import panels

from ...server import cache
from ...widgets import figure, links, models, waiting
from ..step import Screen, Step
from .opening import learning

KNOWN = """
- **Backpropagation** passes each output's error back, and a **gradient check** keeps it honest.
- Weights start **random**, or the hidden units would stay alike.
- **Bias** wants more units; **variance** wants more data or more λ.
- **ReLU** lets deep networks learn, and **filters** find a stroke wherever it lies.
"""


def draw(_: Screen) -> None:
    learnt = waiting.result(learning(), "Training").models[-1]
    entries = (models.one_vs_all(), cache.network(), cache.convnet())
    accuracies = {entry.name: entry.score("test").accuracy for entry in entries}
    units = panels.templates(learnt.thetas[0], "Features that no one designed")
    figure.show(panels.row(units, panels.bars(accuracies, "Test digits read rightly")), "step")
    known, onward = st.columns([3, 2], gap="medium")
    known.markdown(KNOWN)
    with onward, st.container(gap=None):
        st.markdown("**Where next**")
        links.link_to(
            "network", "Train a ReLU network", {"view": "Train your own", "activation": "relu"}
        )
        links.link_to("check", "Bring your Keras network, or check your backpropagation", {})


STEP = Step("What you now know", "Now you know how a network learns", "", draw)
