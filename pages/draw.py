"""/draw: the visitor's own handwriting."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from pages.sections import break_it, photo
from pages.server import cache, turns, visitors
from pages.server.entry import Entry
from pages.widgets import answers, controls, frame, live_network, models


@st.fragment  # so that a stroke runs only this, and the browser has less to redraw
def show_pad(
    network: core.Network,
    entries: Sequence[Entry[core.Model]],
    above: DeltaGenerator,
    beside: DeltaGenerator,
) -> None:
    with turns.taken():
        reading = live_network.beside_the_pad(network, patient=False)
        with above:
            answers.headline(reading)
        with beside:
            answers.to_reading(entries, reading)


frame.begin("Draw a digit", "Write a digit or a whole number, and see what each model makes of it.")
drawing, photos, breaking = controls.views(["Draw", "Photo", "Break it"], "tab")
about = st.expander("The models")
with about:
    lam = controls.lambda_slider("λ for one-vs-all")
entries, one_vs_all = models.every(lam), models.one_vs_all(lam)
about.markdown(
    "\n".join(
        f"- **{entry.name}** reads {entry.score('test').accuracy:.2%} of test digits. "
        + entry.origin
        for entry in entries
    )
)

if drawing.open:
    with drawing:
        with st.container(key="readings", horizontal=True):
            shown = controls.model_choice(
                "Network",
                "network",
                {"pretrained": cache.network(), "one-vs-all": one_vs_all} | visitors.mine().models,
            )
            above = st.container(key="headline", gap=None)
            beside = st.container(key="each_reading", horizontal=True, width="content")
        show_pad(shown.model, entries, above, beside)

if photos.open:
    with photos:
        photo.show(entries)

if breaking.open:
    with breaking:
        break_it.show(entries, one_vs_all.model)
