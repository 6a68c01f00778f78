"""The choice of a network's layers and activation, which two of its page's views share."""

import streamlit as st

from ..server.training import ACTIVATION_NAMES, Settings
from ..widgets import controls
from ..widgets.links import linked

UNITS = (1, 2, 5, 10, 15, 25, 50, 100, 200)
FURTHER_LAYERS = {"hidden2": "Second layer", "hidden3": "Third layer"}


def choose() -> tuple[tuple[int, ...], str]:
    """The units of each hidden layer, and their activation."""
    usual = Settings()
    layers = [st.select_slider("Hidden units", UNITS, usual.hidden[0], **linked("hidden"))]
    for key, label in FURTHER_LAYERS.items():
        layers.append(st.select_slider(label, (0, *UNITS), 0, **linked(key)))
    activation = controls.choice("Activation", "activation", ACTIVATION_NAMES, usual.activation)
    return tuple(units for units in layers if units), activation
