"""Handing a page's address to someone else."""

from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
LONGEST_CODE = 1_000  # characters: a QR code of more is too fine to scan


def is_secure() -> bool:
    """Browsers allow a camera only over HTTPS, or on this machine."""
    here = st.context.url or ""
    return urlsplit(here).scheme == "https" or is_for_this_machine(here)


def is_for_this_machine(link: str) -> bool:
    return urlsplit(link).hostname in THIS_MACHINE


def address(settings: Mapping[str, str], of_the_lesson: bool = False) -> str:
    """This page's, or the lesson's, as others on the network reach it."""
    here = urlsplit(st.context.url or "")
    served_as = st.get_option("browser.serverAddress")
    if here.hostname in THIS_MACHINE and served_as not in THIS_MACHINE:
        here = here._replace(netloc=f"{served_as}:{here.port}")
    if of_the_lesson:
        here = here._replace(path=here.path.rpartition("/")[0] + "/")
    return here._replace(query=urlencode(settings)).geturl()


def qr_code(link: str, width: int) -> None:

    code = segno.make(link, micro=False).png_data_uri(scale=1)
    st.image(code, width=width, alt="A QR code of the link")


def button() -> None:
    popover = st.popover(
        "Share", type="tertiary", icon=":material/share:", key="share", on_change="rerun"
    )
    if not popover.open:
        return
    link = address(st.query_params.to_dict())
    with popover:
        st.code(link, language=None, wrap_lines=True)
        if len(link) < LONGEST_CODE:
            qr_code(link, 280)
        if is_for_this_machine(link):
            st.caption("This opens on this machine only. For a class, run `digit-lab --classroom`.")
        st.caption("The link holds this page's settings, and never an upload or a drawing.")
