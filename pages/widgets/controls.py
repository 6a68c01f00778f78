"""Controls that several pages have. Each is kept in the link, and from page to page."""

import random
from collections.abc import Sequence

import streamlit as st

import core
from core.one_vs_all import LAMBDA_STOPS

from ..server import sets, visitors
from ..server.cache import DEFAULT_LAMBDA
from .links import linked

MAX_SEED = 9_999
MAX_LAMBDA = 1e6
RATES = (0.1, 0.3, 1.0, 3.0, 10.0, 30.0)


def lambda_slider(label: str = "λ, the strength of regularisation") -> float:
    """The slider, and a box whose value wins until the slider is moved again."""
    st.session_state["has_lambda"] = True
    with st.container(horizontal=True, gap="medium"):
        stop = st.select_slider(
            label,
            LAMBDA_STOPS,
            DEFAULT_LAMBDA,
            format_func="{:g}".format,
            on_change=lambda: st.session_state.update(other_lambda=None),
            **linked("lambda"),
        )
        other = st.number_input(
            "Or any other",
            0.0,
            MAX_LAMBDA,
            None,
            0.1,
            format="%g",
            placeholder="type λ",
            width=110,
            **linked("other_lambda"),
        )
    return float(other if other is not None and 0 <= other <= MAX_LAMBDA else stop)


def shuffle() -> int:
    """A seed, and a button that draws another."""
    with st.container(horizontal=True, vertical_alignment="bottom", width="content"):
        st.button(
            "Shuffle",
            icon=":material/shuffle:",
            on_click=lambda: st.session_state.update(seed=random.randint(1, MAX_SEED)),
        )
        return int(st.number_input("Seed", 0, MAX_SEED, width=90, **linked("seed")))


def stepper(label: str) -> int:
    """A seed to step through, one random example at a time."""
    with st.container(horizontal=True, vertical_alignment="bottom", width="content"):
        number = int(st.number_input(label, 1, MAX_SEED, width=90, **linked("pick")))
        st.button("Next", on_click=lambda: st.session_state.update(pick=number % MAX_SEED + 1))
    return number


def learning_rate() -> float:
    rate = st.select_slider(
        "Learning rate α", RATES, 1.0, format_func="{:g}".format, **linked("rate")
    )
    return float(rate)


def lambda_link(lam: float = DEFAULT_LAMBDA) -> dict[str, str]:
    return {"lambda": f"{lam:g}"} if lam in LAMBDA_STOPS else {"other_lambda": str(lam)}


def digit_choice(label: str, key: str, default: int) -> int:
    return int(st.selectbox(label, range(10), default, width=110, **linked(key)))


def digit_set(label: str, key: str, names: Sequence[str]) -> tuple[str, core.Digits]:
    """One of the bundled sets, or the visitor's own. Returns the name of the one that is shown."""
    name = st.selectbox(label, [*names, "yours"], width=130, **linked(key))
    if name != "yours":
        return name, sets.digits(name)
    if own := visitors.mine().digits:
        return name, own
    st.info(f"This tab has no digits of yours, so this is the {names[0]} set. Bring some on Data.")
    return names[0], sets.digits(names[0])
