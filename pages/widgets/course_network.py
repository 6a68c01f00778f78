"""Getting the course's own weights, or a visitor's."""

import streamlit as st

import core
from core.files.sources import File
from core.models import course_weights

from ..server import visitors
from ..server.entry import Entry
from ..server.jobs import DOWNLOADS, Job
from . import problems, uploads, waiting

LIMIT_MB = 60


def offer() -> None:
    """Shown until the course's file is here."""
    if course_weights.available():
        return
    with st.expander("Use the course's own weights", icon=":material/download:"):
        st.markdown(
            "The course's `ex3weights.mat` has no licence, so it does not come with Digit Lab. "
            "Once it is here and its hash is verified, it is the pretrained network on every page."
        )
        if st.button("Get the course's weights", type="primary"):
            with problems.shown():
                waiting.result(Job(DOWNLOADS, lambda _: course_weights.download()), "Downloading")
                st.rerun()
        upload("Or upload ex3weights.mat", show_course_as_own=False)


def upload(label: str, show_course_as_own: bool = True) -> None:
    """The course's file is for everyone. Any other weights stay with their visitor."""
    uploader = uploads.Upload("weights", LIMIT_MB)
    uploader.ask(label)
    if entry := uploader.read(_read):
        if show_course_as_own or not course_weights.available():
            visitors.mine().keep(entry)
        uploader.empty()


def _read(*files: File) -> Entry[core.Network]:
    model = core.read_weights(*files)
    for file in files:
        if course_weights.is_genuine(file.content):
            course_weights.keep(file.content)
    return Entry(
        "uploaded",
        "Your upload",
        model,
        f"The {model} that you uploaded.",
    )
