"""What stands around every page."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from . import assets, in_class, links, share, tab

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
        in_class.arrive()
    st.logo(assets.logo(), size="large")
    with st.container(key="corner", horizontal=True, vertical_alignment="center", width="content"):
        in_class.badge()
        tab.my_work()
        share.button()
    page.run()
    links.remember(page)


def begin(title: str, introduction: str = "", is_lesson: bool = False) -> None:
    """Every page calls this first. A new title opens at the top of the page."""
    st.set_page_config(f"{title} · Digit Lab", assets.logo(), layout="wide")
    with st.container(key="notice"):
        tab.show_notice()
        in_class.way_back(is_lesson)
    with st.container(key="introduction", gap=None):
        st.title(title, anchor=False)
        if introduction:
            st.markdown(introduction)
