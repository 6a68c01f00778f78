"""How a chapter ends: a picture beside the models' scores, what is now known, and where next."""

from collections.abc import Sequence

import streamlit as st

from core.plots import panels

from ..server import cache
from ..widgets import figure, links, models


def show(
    picture: Sequence[str], known: str, onward: str, places: Sequence[tuple[str, str, links.Link]]
) -> None:
    """Each of `places` is a page, the words of its link, and its settings."""
    entries = (models.one_vs_all(), cache.network(), cache.convnet())
    accuracies = {entry.name: entry.score("test").accuracy for entry in entries}
    figure.show(panels.row(*picture, panels.bars(accuracies, "Test digits read rightly")), "step")
    left, right = st.columns([3, 2], gap="medium")
    left.markdown(known)
    with right, st.container(gap=None):
        st.markdown(f"**Where next?** {onward}")
        for place in places:
            links.link_to(*place)
