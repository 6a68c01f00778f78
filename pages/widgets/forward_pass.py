"""One digit's way through a network, layer by layer."""

import streamlit as st

import core
from core.arrays import Vector
from core.plots import pictures

from . import display

SHOWN_UNITS = 50
EQUATION = r"a^{(l+1)} = g\left(\left[1,\ a^{(l)}\right] \Theta^{(l)\top}\right)"


def show(model: core.Network, x: Vector) -> None:
    *_, before, output = model.activations(x[None])
    first, *middle, last = st.columns([1, 3, 2] if model.thetas[1:] else [1, 2], gap="medium")
    with first:
        st.markdown(f"**Input** $a^{{(1)}}$: 1 × {model.sizes[0]}")
        display.digit(x, "The digit that goes in", 180)
    for column in middle:
        with column:
            _heading("Hidden", model, layer=1)
            hidden_units(model, before[0])
    with last:
        _heading("Output", model, layer=len(model.thetas))
        display.score_bars(output[0])
        st.metric("The highest output is the answer", str(model.predict(x)[0]))


def hidden_units(model: core.Network, activations: Vector) -> None:
    shown = activations[:SHOWN_UNITS]
    weights = pictures.weight_pictures(model.thetas[0][:SHOWN_UNITS])
    display.tiles(
        weights, [f"{a:.2f}" for a in shown], "A hidden unit's weights. Activation", 52, shown
    )
    more = f" These are the first {SHOWN_UNITS}." if len(activations) > SHOWN_UNITS else ""
    st.caption(f"Each unit's weights (blue for, orange against) and how strongly it fires.{more}")


def _heading(name: str, model: core.Network, layer: int) -> None:
    units, inputs = model.thetas[layer - 1].shape
    st.markdown(
        rf"**{name}** $a^{{({layer + 1})}}$: 1 × {units}, "
        rf"from $\Theta^{{({layer})}}$: {units} × {inputs}"
    )
