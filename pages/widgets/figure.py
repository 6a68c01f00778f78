"""A figure that `core.plots` drew."""

from collections.abc import Callable

import streamlit as st

from . import assets


def show(markup: str, key: str, on_pick: Callable[[str], object] = str) -> None:
    """`on_pick` is told what was clicked, before the page runs again."""

    key = f"figure_{key}"

    def picked() -> None:
        if isinstance(pick := st.session_state[key].get("pick"), str):
            on_pick(pick)

    assets.component("figure")(key=key, data={"markup": markup}, on_pick_change=picked)
