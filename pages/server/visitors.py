"""Who is here. A visitor is a browser tab, and outlives the Streamlit sessions that it opens.

A reload or a long gap starts a new session. The tab then shows the key that it was given, and gets
its belongings back.
"""

import secrets
import threading
import time
from dataclasses import dataclass, field

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

import core

from .belongings import Belongings
from .seat import Seat

KEPT_HOURS = 3
BUDGET_MB = 230  # for everyone's belongings together: five sets of 60,000 digits
RELOAD_SECONDS = 10  # away for less than this is still here

RESTARTED = "The server has restarted, so any models, uploads and drawings from before are gone."
EXPIRED = (
    f"Any models, uploads and drawings from before are gone: this tab was away for over "
    f"{KEPT_HOURS} hours, or the server needed the room."
)
DIGITS_DROPPED = (
    "While you were away the server needed the room, so your uploaded digits had to go. Upload "
    "them again on Data."
)

_THIS_START = secrets.token_hex(4)  # begins every key, which is how a restart is told from expiry
_by_key: dict[str, "Visitor"] = {}
_lock = threading.RLock()


@dataclass(eq=False)
class Visitor:
    key: str = field(default_factory=lambda: _THIS_START + secrets.token_urlsafe(24))
    belongings: Belongings = field(default_factory=Belongings)
    sessions: set[str] = field(default_factory=set)
    seat: Seat | None = None  # in a class
    notice: str = ""  # what they have lost, until they have read it
    times_forgotten: int = 0
    seen_at: float = field(default_factory=time.monotonic)

    def seconds_away(self) -> float:
        if any(map(_is_connected, list(self.sessions))):
            self.seen_at = time.monotonic()
        return time.monotonic() - self.seen_at

    def forget(self) -> None:
        if self.belongings.training:
            self.belongings.training.stop()
        self.belongings, self.notice = Belongings(), ""
        self.times_forgotten += 1


def current() -> Visitor:
    """A newcomer, until the tab shows a key."""
    with _lock:
        if st.session_state.get("visitor") not in _by_key:
            newcomer = Visitor(notice=EXPIRED if "visitor" in st.session_state else "")
            _by_key[newcomer.key] = newcomer
            _become(newcomer)
        return _by_key[st.session_state["visitor"]]


def mine() -> Belongings:
    return current().belongings


def find(key: str) -> Visitor | None:
    return _by_key.get(key)


def resume(key: str) -> None:
    """Give this session the belongings that go with the key, or say why they are gone."""
    with _lock:
        newcomer, known = current(), find(key)
        if known is None:
            newcomer.notice = EXPIRED if key.startswith(_THIS_START) else RESTARTED
        elif known is not newcomer:
            del _by_key[newcomer.key]
            _become(known)


def make_room(asking: Visitor, needed: int) -> None:
    """For digits that replace the asker's own. Those away the longest give theirs up."""
    with _lock:
        others = [visitor for visitor in _by_key.values() if visitor is not asking]
        excess = _footprint(others) + needed - BUDGET_MB * 2**20
        present = [each for each in others if each.seconds_away() < RELOAD_SECONDS]
        # One set is always allowed, so that a lone visitor can bring the largest file.
        if any(visitor.belongings.has_digits for visitor in present) and excess > _footprint(
            [visitor for visitor in others if visitor not in present]
        ):
            raise core.InputError(
                "Other visitors' uploads fill this server's memory just now. Try a smaller file or "
                "try later, or run Digit Lab on your own machine."
            )
        _free(excess, others)


def sweep() -> None:
    """Drop whoever has been away too long, and then keep to the budget."""
    with _lock:
        for visitor in list(_by_key.values()):
            if visitor.seconds_away() > KEPT_HOURS * 3600:
                _drop(visitor)
        everyone = list(_by_key.values())
        _free(_footprint(everyone) - BUDGET_MB * 2**20, everyone)


def _free(excess: int, visitors: list[Visitor]) -> None:
    """Uploaded digits go first, being the largest and the easiest to bring again."""
    away = [visitor for visitor in visitors if visitor.seconds_away() >= RELOAD_SECONDS]
    away.sort(key=lambda visitor: visitor.seen_at)
    for visitor in away:
        if excess > 0 and visitor.belongings.has_digits:
            before = visitor.belongings.footprint
            visitor.belongings.drop_digits()
            excess -= before - visitor.belongings.footprint
            visitor.notice = DIGITS_DROPPED
    for visitor in away:
        if excess > 0:
            excess -= visitor.belongings.footprint
            _drop(visitor)


def _footprint(visitors: list[Visitor]) -> int:
    return sum(visitor.belongings.footprint for visitor in visitors)


def _drop(visitor: Visitor) -> None:
    visitor.forget()
    del _by_key[visitor.key]


def _become(visitor: Visitor) -> None:
    context = get_script_run_ctx()
    visitor.sessions = set(filter(_is_connected, visitor.sessions))
    visitor.sessions.add(context.session_id if context else "")
    visitor.seen_at = time.monotonic()
    st.session_state["visitor"] = visitor.key


def _is_connected(session_id: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(session_id)
