"""What stands around every page."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from . import assets, links, share, tab

FOLDER = Path(__file__).resolve().parent.parent


def run(titles: Mapping[str, str]) -> None:
    """Runs the page that the address names. The first is the default."""
    pages = {
        name: st.Page(FOLDER / f"{name}.py", title=title, default=not index)
        for index, (name, title) in enumerate(titles.items())
    }
    st.session_state["pages"] = pages
    page = st.navigation(list(pages.values()), position="top")
    st.html(assets.style())
    with st.container(key="unseen"):
        tab.recognise()
        links.arrive(page)
    page.run()
    links.remember(page)


def begin(title: str, introduction: str = "") -> None:
    """Every page calls this first."""
    st.set_page_config(f"{title} · Digit Lab", "✍️", layout="wide")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False)
        tab.my_work()
        share.button()
    with st.container(key="notice"):
        tab.show_notice()
    if introduction:
        st.markdown(introduction)
