"""The bundled digits, loaded once for all visitors."""

import streamlit as st

import core
from core.arrays import Matrix
from core.experiments import exploring


@st.cache_resource(max_entries=2, show_spinner=False)
def digits(name: str) -> core.Digits:
    """The "course" or the "test" set, unpacked because every model is scored on it."""
    return core.load_digits(name).unpacked()


@st.cache_resource(max_entries=2, show_spinner=False)
def averages(name: str) -> Matrix:
    return exploring.averages(digits(name))
