import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

import core
from pages.server import cache, jobs, visitor


def test_a_lambda_that_many_ask_for_at_once_is_trained_once(monkeypatch):
    train = MagicMock(wraps=core.train_one_vs_all)
    monkeypatch.setattr(core, "train_one_vs_all", train)
    with ThreadPoolExecutor(20) as visitors:
        entries = list(visitors.map(cache.one_vs_all, [0.777] * 20))
    assert len(set(entries)) == 1
    assert [call.args[2] for call in train.call_args_list].count(0.777) == 1


def test_jobs_queue_visibly_and_unwanted_ones_never_run(monkeypatch):
    lane, started, gate, work = jobs.Lane("test"), threading.Event(), threading.Event(), MagicMock()
    first = jobs.Job(lane, lambda _: started.set() or gate.wait())
    second = jobs.Job(lane, work)
    started.wait()
    assert second.status("Training") == "Training: waiting in the queue, behind 1"
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", -1)
    gate.set()
    assert first.future.result()
    assert isinstance(second.future.exception(), jobs.Abandoned)
    assert not second.is_usable()
    work.assert_not_called()


def test_belongings_are_freed_after_their_visitor_leaves(visit, monkeypatch):
    gone, here = (visit("draw").session_state["visitor"] for _ in range(2))
    gone.session_id = "gone"
    gone.belongings.photo = here.belongings.photo = "a photo"
    runtime = MagicMock()
    runtime.get_instance().is_active_session = lambda session: session != "gone"
    monkeypatch.setattr(visitor, "runtime", runtime)
    monkeypatch.setattr(gone, "_seen_at", gone._seen_at - 100)
    visitor.sweep(after_seconds=50)
    assert (gone.belongings.photo, here.belongings.photo) == (None, "a photo")
    runtime.get_instance().uploaded_file_mgr.remove_session_files.assert_called_once_with("gone")


def test_uploaded_digits_share_one_budget(visit):
    other = visit("data").session_state["visitor"]
    other.belongings.table = large = SimpleNamespace(footprint=100 * 2**20)
    with pytest.raises(core.InputError, match="Other visitors"):
        visitor.check_room_for(large)
    other.belongings.table = None
