"""The CSS and JavaScript that lie beside the widgets."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

FOLDER = Path(__file__).parent
IMPORT = re.compile(r'^import .* from "\./(.*)\.js";$', re.MULTILINE)


@cache
def style() -> str:
    """On one line, because Streamlit goes through the lines at every run."""
    sheets = "".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("*.css")))
    return f"<style>{' '.join(sheets.split())}</style>"


@cache
def logo() -> str:
    return (FOLDER / "logo.svg").read_text("utf-8")


def component(name: str) -> Callable[..., Any]:
    """What mounts `name`.js."""
    return st.components.v2.component(name, js=_module(name), isolate_styles=False)


def script(name: str, data: object = None, key: str | None = None, state: str = "") -> Any:
    """Mounts `name`.js with the data. Returns what the browser last set as its `state`."""
    callbacks = {f"on_{state}_change": lambda: None} if state else {}
    return component(name)(key=key or f"{name}_script", data=data, **callbacks).get(state)


@cache
def _module(name: str) -> str:
    """Streamlit takes a component as one piece of text, so its imports are written into it."""
    source = (FOLDER / f"{name}.js").read_text("utf-8")
    return IMPORT.sub(lambda found: _module(found[1]), source)
