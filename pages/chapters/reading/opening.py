"""The opening: a network reads the visitor's own digit."""

import streamlit as st

from ...server import cache
from ...widgets import live_network
from ..step import Screen, Step

DARES = (
    (7, "Draw a **7 with a bar** across it, as much of Europe does."),
    (1, "Draw a **1 with a long nose and a foot**."),
    (4, "Draw a **4 that is closed** at the top."),
    (9, "Draw a **9 with a curled tail**, leaning backwards."),
)


def draw(_: Screen) -> None:
    asked = st.session_state.get("dares", 0)
    digit, dare = DARES[(asked - 1) % len(DARES)] if asked else (None, "")
    live_network.beside_the_pad(cache.network().model, digit)
    with st.container(key="dare", horizontal=True, vertical_alignment="center"):
        st.button(
            "Another challenge" if asked else "Can you fool it?",
            type="tertiary",
            on_click=lambda: st.session_state.update(dares=asked + 1),
        )
        st.markdown(dare)


STEP = Step("Start", "Draw a digit. Watch it being read.", "", draw)
