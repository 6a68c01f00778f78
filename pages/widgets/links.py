"""Settings in the address. A link is a page's whole state; the menu finds a page as it was left."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st
from streamlit.navigation.page import Page
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ..server import visitors

Link = dict[str, str]

EVERYWHERE = ("lambda", "other_lambda")  # these follow the visitor from page to page
# Streamlit puts the old page's settings before a link's own, so this marks where those begin.
MARK = "from"


def linked(key: str) -> dict[str, Any]:
    """A widget's settings for keeping its value in the address, as `?key=`."""
    st.session_state.setdefault("linked_keys", set()).add(key)
    return {"key": key, "bind": "query-params"}


def link_to(page: str, label: str, state: Mapping[str, str]) -> None:
    st.page_link(
        st.session_state["pages"][page],
        label=label,
        icon=":material/open_in_new:",
        query_params={MARK: "lesson", **state},
    )


def arrive(page: Page) -> None:
    """On a change of page, puts its settings in the address and drops the old page's."""
    context = get_script_run_ctx()
    before = st.session_state.get("last_page", page.url_path)
    st.session_state["last_page"] = page.url_path
    if not context or before == page.url_path:
        return
    for key in st.session_state.get("linked_keys", ()):
        st.session_state.pop(key, None)
    _, marked, asked = context.query_string.rpartition(f"{MARK}=lesson")
    if context.is_history_navigation:
        wanted = dict(parse_qsl(context.query_string))
    elif marked:
        wanted = dict(parse_qsl(asked))
    else:
        wanted = _as_it_was_left(page.url_path) | st.query_params.to_dict()
    if wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)
        st.rerun()


def remember(page: Page) -> None:
    links, link = visitors.mine().links, st.query_params.to_dict()
    links[page.url_path] = {key: value for key, value in link.items() if key not in EVERYWHERE}
    if st.session_state.pop("has_lambda", False):
        links["*"] = {key: link[key] for key in EVERYWHERE if key in link}


def _as_it_was_left(path: str) -> Link:
    links = visitors.mine().links
    return links.get(path, {}) | links.get("*", {})
