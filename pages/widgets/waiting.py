"""Waiting for a job in plain sight."""

from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..server.jobs import Abandoned, Failed, Job

T = TypeVar("T")


def result(job: Job[T], doing: str) -> T:
    """With a progress bar if it takes a while. If the job fails, the page ends here."""
    bars: list[DeltaGenerator] = []

    def show_progress() -> None:  # each update is also Streamlit's chance to stop this script
        if not bars:
            bars.append(st.empty())
        bars[0].progress(min(job.progress, 1.0), job.status(doing))

    try:
        return job.result(show_progress)
    except Abandoned:
        st.rerun()  # dropped just as this visitor asked for it
    except Failed as failure:
        st.error(f"{doing} failed, because {failure}.", icon=":material/error:")
        st.button("Try again")
        st.stop()
    finally:
        for bar in bars:
            bar.empty()
