"""Telling a visitor what was wrong with their input."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

import core


@contextmanager
def shown() -> Iterator[None]:
    try:
        yield
    except core.InputError as error:
        show(str(error))


def show(message: str) -> None:
    """Messages quote file and variable names, so they must not be read as Markdown."""
    with st.container(gap="xsmall"):
        st.error("That did not work. Nothing of yours was changed.", icon=":material/error:")
        st.text(message)
