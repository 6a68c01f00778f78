import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock

import pytest

import core
from pages.server import cache, jobs
from pages.server.training import Settings


def test_a_lambda_that_many_ask_for_at_once_is_trained_once(monkeypatch):
    train = MagicMock(wraps=core.train_one_vs_all)
    monkeypatch.setattr(core, "train_one_vs_all", train)
    with ThreadPoolExecutor(20) as visitors:
        entries = list(visitors.map(lambda lam: cache.one_vs_all(lam).result(), [0.777] * 20))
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


def test_a_job_that_is_short_of_memory_once_is_tried_again():
    assert jobs.Job(jobs.QUICK, MagicMock(side_effect=[MemoryError, 7])).result() == 7


def test_a_failure_is_reported_and_does_not_poison_its_lambda(monkeypatch, visit):
    with monkeypatch.context() as broken:
        broken.setattr(cache, "named_solver", MagicMock(side_effect=MemoryError))
        app = visit("one_vs_all", other_lambda="0.555")
        assert app.error[0].value == "Training failed, because the server ran out of memory."
    assert not app.run().error
    assert app.metric


def test_a_crashed_training_says_so(monkeypatch, visit):
    monkeypatch.setattr(core, "train_network", MagicMock(side_effect=MemoryError))
    app = visit("network", view="Train your own", examples="100")
    next(button for button in app.button if button.label == "Train").click().run()
    jobs.Job(jobs.QUICK, lambda _: None).result()
    assert "failed, because the server ran out of memory" in app.run().error[0].value


def test_a_fit_without_lambda_stops_once_no_one_waits_for_it(monkeypatch):
    real = cache.named_solver

    def leave_once_it_has_begun(*settings, **more):
        monkeypatch.setattr(jobs, "PATIENCE_SECONDS", -1)
        return real(*settings, **more)

    monkeypatch.setattr(cache, "named_solver", leave_once_it_has_begun)
    cache._elsewhere.clear()
    with pytest.raises(jobs.Abandoned):
        cache.one_vs_all(0.0).future.result()


def test_only_one_large_set_is_unpacked_at_a_time():
    assert Settings((1,), 1.0, 1, 0, 60_000).lane is jobs.TRAINING
    assert Settings((25,), 1.0, 30, 0, 5_000).lane is jobs.QUICK
