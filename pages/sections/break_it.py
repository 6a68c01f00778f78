"""The Draw page's "Break it" tab."""

import streamlit as st

import core
from core.experiments import exploring
from core.experiments.distortions import Distortion, placement_on_canvas
from core.plots import panels

from ..server import sets, visitors
from ..server.entry import Entry
from ..widgets import answers, controls, figure, pad
from ..widgets.links import linked

SAMPLE = 200


def show(entries: list[Entry[core.Model]], one_vs_all: core.Network) -> None:
    picture, sample, drawn = st.container(), sets.digits("test")[:SAMPLE], visitors.mine().drawn
    distortion = _distortion()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if drawn and st.toggle("My drawing", True):
            placement = placement_on_canvas(drawn.ink, pad.WIDTH, pad.HEIGHT)
            x, name = distortion.apply(drawn.picture[None], placement)[0], "Your digit"
            # Only its writer knows what it is: a model's guess cannot mark the models.
            key = f"drawn_{hash(drawn.picture.tobytes())}"
            truth = st.pills(
                "What did you draw? Say, and the answers get marked.", range(10), key=key, wrap=True
            )
        else:
            example = sample[exploring.shuffled(sample, controls.shuffle(), 1)]
            x, truth = distortion.apply(example.shades)[0], int(example.labels[0])
            name = f"A test {truth}"
    answer = int(one_vs_all.predict(x)[0])
    held = distortion.accuracies([entry.model for entry in entries], sample)
    notes = [f"{share:.0%} right on {SAMPLE} test digits treated this way" for share in held]
    with picture:
        figure.show(
            panels.row(
                panels.digit(x, name, "as the models get it"),
                panels.signed(
                    one_vs_all.votes(x, answer),
                    f"One-vs-all's votes on {answer}",
                    "blue for, orange against",
                ),
                "→",
                *answers.to_digit(entries, x, truth, notes),
            ),
            "breaking",
        )


def _distortion() -> Distortion:
    with st.container(key="sliders", horizontal=True, gap="medium"):
        right = st.slider("Shift right, in pixels", -6, 6, 0, **linked("right"))
        down = st.slider("Shift down", -6, 6, 0, **linked("down"))
        degrees = st.slider("Rotate, in degrees", -90, 90, 0, 5, **linked("rotate"))
        thicken = st.slider("Thicken", 0, 5, 0, **linked("thicken"))
        noise = st.slider("Noise, in percent", 0, 60, 0, 5, **linked("noise")) / 100
    with st.container(horizontal=True):
        centred = st.toggle("Centring", True, **linked("centring"))
        invert = st.toggle("Invert", **linked("invert"))
        transpose = st.toggle("Transpose", **linked("transpose"))
    return Distortion(
        centred=centred,
        invert=invert,
        transpose=transpose,
        right=right,
        down=down,
        degrees=degrees,
        thicken=thicken,
        noise=noise,
    )
