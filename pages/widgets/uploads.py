"""Taking files from a visitor."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

import core
from core.files.sources import File

from ..server.jobs import FILES, Job
from . import problems, waiting

MAX_FILES = 6

T = TypeVar("T")


class Upload:
    """An uploader that is emptied once its files have been used, to give their memory back."""

    def __init__(self, name: str, limit_mb: int) -> None:
        self._counter, self.limit_mb = f"{name}_uploads", limit_mb
        self.key = f"{name}_upload_{st.session_state.get(self._counter, 0)}"
        self.files: list[UploadedFile] = []

    def ask(self, label: str, several: bool = True) -> None:
        if several:
            self.files = st.file_uploader(
                label, accept_multiple_files=True, key=self.key, max_upload_size=self.limit_mb
            )
        elif file := st.file_uploader(label, key=self.key, max_upload_size=self.limit_mb):
            self.files = [file]

    def read(self, reader: Callable[..., T]) -> T | None:
        """The reader's result, once for each choice of files. An error stays on show."""
        chosen = [file.file_id for file in self.files]
        tried, problem = st.session_state.get(f"{self._counter}_tried", (None, None))
        if chosen and chosen != tried:
            try:
                result = self._read(reader)
            except core.InputError as error:
                problem = str(error)
            else:
                st.session_state[f"{self._counter}_tried"] = chosen, None
                return result
            st.session_state[f"{self._counter}_tried"] = chosen, problem
        if chosen and problem:
            problems.show(problem)
        return None

    def empty(self) -> None:
        """Reruns the page."""
        context = get_script_run_ctx()
        for file in self.files:
            if context and hasattr(context.uploaded_file_mgr, "remove_file"):
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
        st.session_state[self._counter] = st.session_state.get(self._counter, 0) + 1
        st.rerun()

    def _read(self, reader: Callable[..., T]) -> T:
        if len(self.files) > MAX_FILES or sum(f.size for f in self.files) > self.limit_mb * 2**20:
            raise core.InputError(f"Give at most {MAX_FILES} files, of {self.limit_mb} MB in all.")
        files = [File(file.name, file.getvalue(), self.limit_mb) for file in self.files]
        return waiting.result(Job[T](FILES, lambda _: reader(*files)), "Reading")
