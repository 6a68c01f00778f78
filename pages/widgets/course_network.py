"""Getting the course's own weights."""

import streamlit as st

from core.models import course_weights

from ..server.jobs import DOWNLOADS, Job
from . import problems, uploads, waiting


def offer() -> None:
    if not course_weights.available():
        _ways_to_get_it()
    uploads.report("course")


def _ways_to_get_it() -> None:
    with st.expander("Use the course's own weights", icon=":material/download:"):
        st.markdown(
            "The course's `ex3weights.mat` has no licence, so it does not come with Digit Lab. "
            "Once it is here and its hash is verified, it is the pretrained network on every page."
        )
        if st.button("Get the course's weights", type="primary"):
            with problems.shown():
                waiting.result(Job(DOWNLOADS, lambda _: course_weights.download()), "Downloading")
                st.rerun()
        uploads.ask("course", "Or upload ex3weights.mat")
