import asyncio
import threading
import time
from types import SimpleNamespace

import pytest

import core
from pages.server import startup, visitors

HOUR = 3600


@pytest.fixture(autouse=True)
def empty_server(monkeypatch):
    monkeypatch.setattr(visitors, "_by_key", {})
    monkeypatch.setattr(visitors, "BUDGET_MB", 130)
    monkeypatch.setattr(visitors, "_is_connected", lambda session: False)
    monkeypatch.setattr(visitors, "st", SimpleNamespace(session_state={}))


def new_session():
    visitors.st.session_state.clear()
    return visitors.current()


def one_who(left=0, holds_mb=0):
    visitor = new_session()
    visitor.seen_at = time.monotonic() - left
    visitor.belongings.guesses["question"] = "answer"
    if holds_mb:
        visitor.belongings.digits = SimpleNamespace(footprint=holds_mb * 2**20)
    return visitor


def come_back(key):
    new_session()
    visitors.resume(key)
    return visitors.current()


def test_work_survives_two_hours_away_and_not_four():
    kept, gone = one_who(left=2.1 * HOUR), one_who(left=4 * HOUR)
    visitors.sweep()
    assert (come_back(kept.key).belongings.guesses, kept.notice) == ({"question": "answer"}, "")
    returned = come_back(gone.key)
    assert (returned.belongings.guesses, returned.notice) == ({}, visitors.EXPIRED)


def test_a_key_that_this_server_never_gave_is_not_taken_up():
    returned = come_back("chosen by the visitor")
    assert returned.notice == visitors.RESTARTED
    assert not visitors.find("chosen by the visitor")
    assert len(returned.key) >= 32


def test_those_away_the_longest_give_up_their_digits_and_are_told():
    longest, recent = one_who(left=600, holds_mb=50), one_who(left=60, holds_mb=50)
    new_session()
    visitors.make_room(visitors.current(), 60 * 2**20)
    assert (longest.belongings.digits, longest.notice) == (None, visitors.DIGITS_DROPPED)
    assert longest.belongings.guesses
    assert recent.belongings.digits


def test_no_one_who_is_here_loses_digits_to_a_newcomer():
    here = one_who(holds_mb=100)
    new_session()
    with pytest.raises(core.InputError, match="Other visitors"):
        visitors.make_room(visitors.current(), 100 * 2**20)
    assert here.belongings.digits


def test_someone_who_reloads_is_not_other_visitors():
    before = one_who(holds_mb=100)
    assert come_back(before.key) is before
    visitors.make_room(visitors.current(), 100 * 2**20)


def test_small_belongings_keep_to_the_budget_too(monkeypatch):
    monkeypatch.setattr(visitors, "BUDGET_MB", 0.05)
    everyone = [one_who(left=minutes * 60) for minutes in (9, 8, 7, 6)]
    visitors.sweep()
    assert [bool(visitors.find(each.key)) for each in everyone] == [False, False, True, True]


def test_a_running_server_sweeps(monkeypatch):
    swept = threading.Event()
    monkeypatch.setattr(startup, "SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(startup.memory, "use_few_heaps", lambda: None)
    monkeypatch.setattr(visitors, "sweep", swept.set)

    async def serve():
        async with startup.lifespan(None):
            return swept.wait(20)

    assert asyncio.run(serve())
