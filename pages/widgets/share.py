"""Handing a page's address to someone else."""

from urllib.parse import urlencode, urlsplit

import streamlit as st

THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def is_secure() -> bool:
    """Browsers allow a camera only over HTTPS, or on this machine."""
    address = urlsplit(st.context.url or "")
    return address.scheme == "https" or address.hostname in THIS_MACHINE


def button() -> None:
    popover = st.popover(
        "Share", type="tertiary", icon=":material/share:", key="share", on_change="rerun"
    )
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
