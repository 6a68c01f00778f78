"""The lesson's experiments, each run once for all visitors."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from .jobs import QUICK, Job

T = TypeVar("T")


def run(experiment: Callable[..., T], *settings: object) -> Job[T]:
    """Models and digits are told apart by identity, so give only shared ones, which last."""
    return _job(hash((experiment, settings)), lambda: experiment(*settings))


@st.cache_resource(max_entries=200, show_spinner=False, validate=Job.is_usable)
def _job(name: int, _work: Callable[[], Any]) -> Job[Any]:
    return Job(QUICK, lambda _: _work())
