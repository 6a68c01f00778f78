"""The list of pages, and what stands around each one."""

from pathlib import Path
from urllib.parse import urlencode, urlsplit

import streamlit as st
from streamlit.navigation.page import Page

FOLDER = Path(__file__).resolve().parent.parent
STYLE = f"<style>{(FOLDER / 'widgets' / 'style.css').read_text()}</style>"
# By address. They have no icons, because the browser would fetch a page's icon from Google.
PAGES = {
    "lesson": "Lesson",
    "data": "Data",
    "one_vs_all": "One-vs-all",
    "network": "Network",
    "compare": "Compare",
    "draw": "Draw",
    "check": "Check",
}
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def navigation() -> Page:
    st.session_state["navigated"] = True
    return st.navigation([page(name) for name in PAGES], position="top")


def page(name: str) -> Page:
    return st.Page(FOLDER / f"{name}.py", title=PAGES[name], default=name == "lesson")


def begin(title: str, introduction: str = "") -> None:
    """Every page calls this first."""
    if "navigated" not in st.session_state:
        # A deep link that is a server's first request runs its page without streamlit_app.py.
        navigation()
        st.rerun()
    st.session_state["arriving"] = st.session_state.get("last_title") != title
    st.session_state["last_title"] = title
    st.set_page_config(f"{title} · Digit Lab", "✍️", layout="wide")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.title(title, anchor=False)
        _share()
    st.html(STYLE)
    if introduction:
        st.markdown(introduction)


def is_secure() -> bool:
    """Browsers allow a camera only over HTTPS, or on this machine."""
    address = urlsplit(st.context.url or "")
    return address.scheme == "https" or address.hostname in THIS_MACHINE


def _share() -> None:
    popover = st.popover("Share", icon=":material/share:", key="share", on_change="rerun")
    if not popover.open:
        return
    import segno

    address = urlsplit(st.context.url or "")
    served_as = st.get_option("browser.serverAddress")
    if address.hostname in THIS_MACHINE and served_as not in THIS_MACHINE:
        address = address._replace(netloc=f"{served_as}:{address.port}")
    link = address._replace(query=urlencode(st.query_params.to_dict())).geturl()
    with popover:
        st.code(link, language=None, wrap_lines=True)
        if len(link) < 1_000:
            code = segno.make(link, micro=False).png_data_uri(scale=1)
            st.image(code, width=280, alt="A QR code of the link")
        if address.hostname in THIS_MACHINE:
            st.caption("This opens on this machine only. For a class, run `digit-lab --classroom`.")
        st.caption("The link holds this page's settings, and never an upload or a drawing.")
