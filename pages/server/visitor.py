"""What belongs to one visitor. It lives in their session, in memory, and goes when they do."""

import threading
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

import core
from core.evaluation import Score

from . import cache, memory
from .cache import Entry

if TYPE_CHECKING:
    from core.files.assumptions import ImportedDigits
    from core.files.datasets import Table
    from core.handwriting.reading import Digit

    from ..sections.photo import Photo
    from .training import Training

SWEEP_SECONDS = 15
DATA_BUDGET_MB = 130  # for everyone's uploaded digits together

_everyone: "WeakSet[Visitor]" = WeakSet()
_lock = threading.Lock()


@dataclass
class Belongings:
    models: dict[str, Entry[core.Network]] = field(default_factory=dict)  # one for each source
    table: "Table | None" = None
    digits: "ImportedDigits | None" = None
    scores: WeakKeyDictionary[Entry[core.Model], Score] = field(default_factory=WeakKeyDictionary)
    drawn: "Digit | None" = None
    photo: "Photo | None" = None
    training: "Training | None" = None


class Visitor:
    def __init__(self, session_id: str) -> None:
        self.session_id, self.belongings = session_id, Belongings()
        self._seen_at = time.monotonic()

    def seconds_away(self) -> float:
        if not runtime.exists() or runtime.get_instance().is_active_session(self.session_id):
            self._seen_at = time.monotonic()
        return time.monotonic() - self._seen_at


def current() -> Visitor:
    if "visitor" not in st.session_state:
        context = get_script_run_ctx()
        st.session_state["visitor"] = Visitor(context.session_id if context else "")
        with _lock:
            _everyone.add(st.session_state["visitor"])
        _start_sweeping()
    visitor: Visitor = st.session_state["visitor"]
    return visitor


def mine() -> Belongings:
    return current().belongings


def models(lam: float, quadratic: bool = False) -> list[Entry[core.Model]]:
    """The shared models, and then this visitor's."""
    entries: list[Entry[core.Model]] = [cache.one_vs_all(lam), cache.network()]
    entries += [cache.quadratic()] if quadratic else []
    return [*entries, cache.convnet(), *mine().models.values()]


def check_room_for(table: "Table") -> None:
    asking = current()
    with _lock:
        others = [visitor.belongings for visitor in _everyone if visitor is not asking]
    held = sum(other.table.footprint for other in others if other.table)
    if held and held + table.footprint > DATA_BUDGET_MB * 2**20:
        raise core.InputError(
            "Other visitors' uploads fill this server's memory just now. Try a smaller file or "
            "try later, or run Digit Lab on your own machine."
        )


def sweep(after_seconds: float) -> None:
    """Streamlit drops a closed session only when another opens, which may be never."""
    with _lock:
        gone = [visitor for visitor in _everyone if visitor.seconds_away() > after_seconds]
        _everyone.difference_update(gone)
    for visitor in gone:
        visitor.belongings = Belongings()
        runtime.get_instance().uploaded_file_mgr.remove_session_files(visitor.session_id)


@st.cache_resource(show_spinner=False)
def _start_sweeping() -> None:
    def keep_sweeping() -> None:
        while True:
            time.sleep(SWEEP_SECONDS)
            sweep(st.get_option("server.disconnectedSessionTTL") + SWEEP_SECONDS)
            memory.give_back()

    threading.Thread(target=keep_sweeping, name="sweep", daemon=True).start()
