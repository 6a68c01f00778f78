"""The opening: a network learns before the visitor's eyes."""

import streamlit as st

from core.experiments import starts
from core.plots.film import Film

from ...server import experiments, films, sets
from ...server.jobs import Job
from ...widgets import player, waiting
from .. import subject
from ..step import Screen, Step


def learning(from_zero: bool = False) -> Job[Film]:
    return experiments.run(_learn, from_zero)


def _learn(from_zero: bool) -> Film:
    return films.of(starts.one_hidden_layer(sets.digits("course"), from_zero))


def draw(_: Screen) -> None:
    digit = subject.current()
    player.show_film(waiting.result(learning(), "Training"), "learning", digit.x, digit.name)
    st.space("small")
    st.markdown(
        "No one tells a hidden unit what to look for. So how does each of its 401 weights know "
        "which way to move? This chapter follows one mistake back to find out, and ends inside "
        "the kind of network that reads handwriting today.",
        text_alignment="center",
    )


STEP = Step(
    "Start",
    "From noise to a reader. How?",
    "A network starts with random weights, and gets nothing but examples.",
    draw,
    experiments=(learning,),
)
