"""Keeping a visitor's work for as long as their tab is open."""

import streamlit as st

from ..server import visitors
from . import assets


def recognise() -> None:
    """The tab keeps its key in sessionStorage, and shows it to any session that has another."""
    answered = st.session_state.get("answered_key")
    claim = assets.script(
        "tab",
        {
            "key": visitors.current().key,
            "answered": answered,
            "must_say": "room" in st.query_params,
        },
        state="claim",
    )
    key = claim.get("key") if isinstance(claim, dict) else None
    if isinstance(key, str) and key != answered:
        st.session_state["answered_key"] = key
        visitors.resume(key)
        st.rerun()


def is_recognised() -> bool:
    """Until the tab has shown its key, a newcomer may yet turn out to be someone who reloaded."""
    return "answered_key" in st.session_state


def show_notice() -> None:
    visitor = visitors.current()
    if visitor.notice:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.warning(visitor.notice, icon=":material/history:")
            st.button("OK", on_click=lambda: setattr(visitor, "notice", ""))


def my_work() -> None:
    popover = st.popover(
        "My work", type="tertiary", icon=":material/folder:", key="my_work", on_change="rerun"
    )
    if popover.open:
        popover.caption(
            "Your models, uploads, drawings and answers are kept in the server's memory for this "
            f"tab alone. They survive a reload, and up to {visitors.KEPT_HOURS} hours away."
        )
        popover.button("Forget my work", icon=":material/delete:", on_click=_forget)


def _forget() -> None:
    visitors.current().forget()
    st.session_state["my_work"] = False
    st.toast("Your work has been forgotten.")
