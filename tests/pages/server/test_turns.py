import threading
import time

from pages.server import jobs, turns


def test_a_fragment_inside_a_run_keeps_its_turn_and_gives_back_only_that(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT", 0)
    with turns.taken():
        with turns.taken():
            pass
        assert not turns._turn.acquire(blocking=False)
    assert turns._turn.acquire(blocking=False)
    turns._turn.release()


def test_a_run_that_waits_for_a_job_lets_others_run(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT", 60)
    other_ran, deadline = threading.Event(), time.monotonic() + 30

    def other_run():
        with turns.taken():
            other_ran.set()

    with turns.taken():
        threading.Thread(target=other_run, daemon=True).start()
        while not turns.backlog():
            assert not other_ran.wait(0.01) and time.monotonic() < deadline
        assert not other_ran.wait(0.1)
        assert jobs.Job(jobs.Lane("test"), lambda _: other_ran.wait(10)).result()
