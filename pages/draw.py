"""/draw: the visitor's own handwriting."""

import streamlit as st

from pages.sections import photo
from pages.server import cache, visitors
from pages.widgets import answers, controls, frame, live_network, models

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
        reading = live_network.beside_the_pad(shown.model, patient=False)
    with above:
        answers.headline(reading)
    with beside:
        answers.to_reading(entries, reading)

if photos.open:
    with photos:
        photo.show(entries)

if breaking.open:
    from pages.sections import break_it  # not before it is needed: it loads SciPy

    with breaking:
        break_it.show(entries, one_vs_all.model)
