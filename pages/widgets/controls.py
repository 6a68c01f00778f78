"""Controls that several pages have. Each is kept in the link, and from page to page."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

import streamlit as st
from streamlit.elements.lib.mutable_tab_container import TabContainer

import core
from core.one_vs_all import LAMBDA_STOPS
from core.typed import read_lambda

from ..server import sets, visitors
from ..server.cache import DEFAULT_LAMBDA
from .links import linked

MAX_SEED = 9_999
OWN_MODELS = {
    "trained": "Train one on Network.",
    "uploaded": "Upload one on Check.",
    "fitted": "Train one on your digits, on Data.",
}
RATES = (0.1, 0.3, 1.0, 3.0, 10.0, 30.0)

E = TypeVar("E")


def lambda_slider(label: str = "λ, the strength of regularisation", folded: bool = True) -> float:
    """The slider, and a box whose value is one more stop until the slider is moved again."""
    st.session_state["has_lambda"] = True
    row = st.container(horizontal=True, vertical_alignment="center")
    slider = row.container()  # first on the screen, but its stops depend on the box
    box = row.popover("Type λ", type="tertiary", key="folded_lambda") if folded else row
    text = box.text_input("Or any other", placeholder="type λ", width=110, **linked("other_lambda"))
    typed, refusal = None, ""
    if text.strip():
        try:
            typed = read_lambda(text)
        except core.InputError as error:
            refusal = str(error)
    with slider:
        lam = _at_a_stop(label) if typed is None else _at_typed(label, typed)
    if refusal:
        st.warning(f"{refusal} Until then, λ = {lam:g}.")
    return lam


def _at_a_stop(label: str) -> float:
    stop = st.select_slider(
        label,
        LAMBDA_STOPS,
        DEFAULT_LAMBDA,
        format_func="{:g}".format,
        **linked("lambda"),
    )
    return float(stop)


def _at_typed(label: str, lam: float) -> float:
    """Not in the link, where `lambda` is always one of the usual stops."""
    key = f"typed_lambda_{lam}"

    def leave() -> None:
        stop = st.session_state.pop(key)
        st.session_state.update({"lambda": stop, "other_lambda": ""})
        st.query_params["lambda"] = f"{stop:g}"  # a slider that has just appeared does not write it

    stops = sorted({*LAMBDA_STOPS, lam})
    st.select_slider(label, stops, lam, format_func="{:g}".format, key=key, on_change=leave)
    return lam


def shuffle() -> int:
    """A seed, and a button that draws another."""
    with st.container(horizontal=True, vertical_alignment="bottom", width="content"):
        st.button(
            "Shuffle",
            icon=":material/shuffle:",
            on_click=lambda: st.session_state.update(seed=random.randint(1, MAX_SEED)),
        )
        return seed("Seed", "seed")


def seed(label: str, key: str) -> int:
    with st.popover("Seed", type="tertiary", key="folded_seed"):
        return int(st.number_input(label, 0, MAX_SEED, width=180, **linked(key)))


def views(names: Sequence[str], key: str) -> Sequence[TabContainer]:
    """A page's views, as tabs beside its introduction."""
    return st.container(key="views").tabs(names, **linked(key))


def choice(label: str, key: str, names: Mapping[str, str], default: str) -> str:
    """Buttons that show `names` and put their keys in the link, as a bound widget cannot."""
    asked, state = st.query_params.get(key, default), f"chosen_{key}"
    st.session_state[state] = chosen = asked if asked in names else default
    st.segmented_control(
        label,
        list(names),
        format_func=names.__getitem__,
        required=True,
        key=state,
        on_change=lambda: st.query_params.update({key: st.session_state[state]}),
        wrap=True,
    )
    return chosen


def model_choice(label: str, key: str, entries: Mapping[str, E], default: int = 0) -> E:
    """The visitor's own are always offered: a reload runs first for a newcomer, who has none."""
    options = list(dict.fromkeys([*entries, *OWN_MODELS]))
    chosen = st.selectbox(label, options, default, width=155, **linked(key))
    if chosen in entries:
        return entries[chosen]
    st.info(f"This tab has no such model, so this is “{options[default]}”. {OWN_MODELS[chosen]}")
    return entries[options[default]]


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


def digit_buttons(label: str, key: str, default: int) -> int:
    """Ten buttons, which go back to the default whenever that changes."""
    if key not in st.session_state or st.session_state.get(f"{key}_default", default) != default:
        st.session_state[key] = default
    st.session_state[f"{key}_default"] = default
    st.markdown(label, width="content")
    chosen = st.segmented_control(
        label, range(10), required=True, label_visibility="collapsed", **linked(key)
    )
    return default if chosen is None else chosen


def whole_number(text: str | None) -> int | None:
    """From a link."""
    return int(text) if text and re.fullmatch("[0-9]{1,6}", text) else None
