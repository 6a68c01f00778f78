"""Step 7: a filter slides over the digit."""

import streamlit as st

from core.arrays import Labels
from core.experiments import feature_maps
from core.models import bundled, convnet
from core.plots import convolution, panels

from ...server import experiments, sets
from ...server.jobs import Job
from ...widgets import figure, player, waiting
from ...widgets.links import linked
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step

SHIFT = 3
FRAME_MILLISECONDS = 130


def choosing() -> Job[list[Labels]]:
    return experiments.run(feature_maps.liveliest, bundled.convnet(), sets.digits("test"))


def draw(screen: Screen) -> None:
    digit, model = subject.current(), bundled.convnet()
    shown = waiting.result(choosing(), "Choosing filters")[0]
    with screen.controls:
        st.markdown("Filter", width="content")
        numbers = range(1, len(shown) + 1)
        number = st.segmented_control(
            "Filter",
            numbers,
            default=1,
            required=True,
            label_visibility="collapsed",
            **linked("filter"),
        )
    which = shown[number - 1]
    found = feature_maps.first_map(model, digit.x, which)
    if not screen.revealed:
        places = convolution.places(found)
        frames = [
            panels.row(*convolution.sliding(digit.x, found, *place, digit.name)) for place in places
        ]
        labels = [f"Row {down + 1}, column {across + 1}" for down, across in places]
        best = convolution.best_place(found)
        frames.append(
            panels.row(*convolution.sliding(digit.x, found, *best, digit.name, finished=True))
        )
        labels.append("The best match")
        still = convolution.still(digit.x, model.filters[0][:, :, 0, which], found)
        player.show(frames, labels, "filters", still, FRAME_MILLISECONDS)
        return

    [moved] = feature_maps.shifted(digit.x[None], SHIFT)
    figure.show(
        panels.row(
            panels.digit(digit.x, digit.name),
            "→",
            convolution.whole_map(found, "Its map"),
            panels.digit(moved, f"Shifted by {SHIFT}"),
            "→",
            convolution.whole_map(feature_maps.first_map(model, moved, which), "Its map"),
        ),
        "step",
    )
    screen.explain(
        1,
        "The same weights look everywhere, so a stroke is found wherever it lies. A hidden unit of "
        "the small network knows a stroke in one place only.",
    )


STEP = Step(
    "Filters",
    "One small filter looks everywhere",
    "A convolutional network slides a 5 × 5 patch of weights over the digit, and maps where it "
    "matches.",
    draw,
    Question(
        f"Shift the digit {SHIFT} pixels to the right. What does the map do?",
        ("Falls apart", "Shifts with it", "Stays put"),
    ),
    code=(convnet.convolve,),
    experiments=(choosing,),
)
