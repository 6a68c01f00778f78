"""Scores and code, as the pages show them."""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

import core

from ..server.entry import Entry


def accuracies(entry: Entry[core.Model], course_label: str = "Training accuracy") -> None:
    with st.container(horizontal=True):
        st.metric(course_label, f"{entry.score('course').accuracy:.2%}")
        st.metric("Test accuracy", f"{entry.score('test').accuracy:.2%}")


def code(*functions: Callable[..., Any]) -> None:
    st.code("\n\n".join(map(_source, functions)), wrap_lines=True)


@cache
def _source(function: Callable[..., Any]) -> str:
    return textwrap.dedent(inspect.getsource(function))
