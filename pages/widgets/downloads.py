"""Files to take away. Each is made only when its button is pressed."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

import core
from core.files import export
from core.plots import figures

Files = Mapping[str, tuple[str, Callable[[], bytes | str]]]  # a label: its file's name and maker


def menu(files: Files, key: str = "downloads", label: str = "Download") -> None:
    popover = st.popover(label, icon=":material/download:", key=key, on_change="rerun")
    if popover.open:
        for title, (name, make) in files.items():
            popover.download_button(title, make, name, on_click="ignore", width="stretch")


def weights(model: core.Network) -> Files:
    stem, text = ("all_theta", ".csv") if len(model.thetas) == 1 else ("weights", ".zip")
    formats = {
        ".mat": "MATLAB and Octave (.mat)",
        ".npz": "NumPy (.npz)",
        text: "spreadsheets (CSV)",
    }
    files = {
        f"Weights for {use}": (stem + suffix, partial(export.weights_file, model, suffix))
        for suffix, use in formats.items()
    }
    return {
        **files,
        "Weight pictures (PNG)": ("weights.png", partial(figures.weights_figure, model.thetas[0])),
    }
