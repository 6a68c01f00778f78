"""Step 4: why weights start random."""

from functools import partial

import streamlit as st

import core
from core import backprop
from core.experiments import starts

from ...server import sets
from ...widgets import player, waiting
from ...widgets.links import linked
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step
from .opening import learning

STARTS = ("random", "zero")


def draw(screen: Screen) -> None:
    digit, start = subject.current(), "random"
    if screen.revealed:
        with screen.controls:
            st.markdown("Start from", width="content")
            start = st.segmented_control(
                "Start from",
                STARTS,
                default="zero",
                required=True,
                label_visibility="collapsed",
                **linked("from_weights"),
            )
    player.show_film(
        waiting.result(learning(start == "zero"), "Training"), "start", digit.x, digit.name
    )
    screen.leads_to("network", {"view": "Train your own"})
    if screen.revealed:
        model = waiting.result(learning(True), "Training").models[-1]
        accuracy = core.evaluate(model, sets.digits("test")).accuracy
        screen.explain(
            int(starts.stayed_the_same(model)),
            "Equal units get equal errors, so they take equal steps. It is one unit "
            f"{model.sizes[1]} times over, and reads {accuracy:.0%} of the test digits.",
        )


STEP = Step(
    "A random start",
    "Why the weights start random",
    "From faint speckle, each unit finds a job. Yet one-vs-all started from zero, and did well.",
    draw,
    Question(
        "Start every weight at zero instead. What do the hidden units do?",
        ("Learn the same, but later", "All stay alike"),
    ),
    code=(backprop.random_network,),
    experiments=(partial(learning, True),),
)
