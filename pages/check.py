"""/check: a learner's numbers, errors and weights. This page never runs a visitor's code."""

import streamlit as st

from core.files.weights import ImportedNetwork
from core.homework import starter
from pages.sections import pasted_result
from pages.server import visitors
from pages.widgets import display, downloads, frame, uploads

frame.begin("Check your work", "Doing the exercise yourself? Find out what went wrong, and why.")
left, middle, right = st.columns([5, 4, 6], border=True)

with left:
    st.subheader("A number or an error", anchor=False)
    pasted_result.show()

with middle:
    st.subheader("Your weights", anchor=False)
    uploads.ask(
        "weights",
        "One-vs-all or a network: .mat, CSV, .npy, .npz, .keras or .h5, in one file or several",
    )
    uploads.report("weights")
    if entry := visitors.mine().models.get("uploaded"):
        display.accuracies(entry)
        if isinstance(entry.model, ImportedNetwork):
            st.text(entry.model.found)
        st.caption("It is now on Compare, Network and Draw, for you alone.")
        downloads.menu(downloads.weights(entry.model))

with right, st.container(gap="xsmall"):
    st.subheader("Your code", anchor=False)
    st.markdown(
        "Accuracy cannot vouch for code: one common bug scores exactly the right figure. This app "
        "never runs what a visitor sends, so the full check runs on your machine."
    )
    st.caption("Install it, in a copy of Digit Lab's folder:", help=starter.ON_WINDOWS)
    st.code(starter.INSTALL, "text", wrap_lines=True)
    st.caption("Check Python, a notebook or an Octave folder, or mark a whole class:")
    st.code("digit-lab check ex3\ndigit-lab mark FOLDER --out DIR", "text", wrap_lines=True)
    st.download_button(
        "Starter notebook",
        starter.starter_notebook,
        "digit_lab_starter.ipynb",
        icon=":material/download:",
        on_click="ignore",
    )
    st.caption("Empty functions, each with its check. Open it from the same terminal:")
    st.code(starter.OPEN, "text", wrap_lines=True)
