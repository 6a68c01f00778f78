"""The CSS and JavaScript that lie beside the widgets."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


@cache
def text(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def script(name: str, data: object = None, key: str | None = None, state: str = "") -> Any:
    """Mounts `name`.js with the data. Returns what the browser last set as its `state`."""
    component = st.components.v2.component(name, js=text(f"{name}.js"), isolate_styles=False)
    callbacks: dict[str, Any] = {f"on_{state}_change": lambda: None} if state else {}
    return component(key=key or f"{name}_script", data=data, **callbacks).get(state)
