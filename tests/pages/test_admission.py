"""The middleware, between a scripted sender and a stand-in for Streamlit's upload route."""

import asyncio

import pytest
from starlette.exceptions import HTTPException
from starlette.requests import Request

from pages.server import admission
from pages.server.admission import LARGE_PLACES, MB

LARGE, SMALL = 110 * MB, 1_000
OPENING = b'--x\r\nContent-Disposition: form-data; name="a"; filename="a.csv"\r\n\r\n'
CLOSING = b"\r\n--x--\r\n"


@pytest.fixture(autouse=True)
def told(monkeypatch):
    sessions = []
    monkeypatch.setattr(admission, "_bodies", [])
    monkeypatch.setattr(admission, "_refused", set())
    monkeypatch.setattr(admission, "_rerun", sessions.append)
    monkeypatch.setattr(admission, "POLL_SECONDS", 0)
    yield sessions
    for body in admission._bodies.copy():
        body.release()


class Sender:
    def __init__(self, session, declared, file_id="1"):
        self.messages, self.was_read = asyncio.Queue(), False
        headers = [(b"content-type", b"multipart/form-data; boundary=x")]
        if declared:
            headers.append((b"content-length", str(declared).encode()))
        path = f"/base/_stcore/upload_file/{session}/{file_id}"
        scope = {"type": "http", "method": "PUT", "path": path, "headers": headers}
        self.send(OPENING)
        self.task = asyncio.create_task(admission.Admission(self.route)(scope, self.receive, None))

    async def route(self, scope, receive, _):
        async with Request(scope, receive).form() as form:
            self.passed_on = await form["f"].read()

    async def receive(self):
        self.was_read = True
        return await self.messages.get()

    def send(self, data, more=True):
        self.messages.put_nowait({"type": "http.request", "body": data, "more_body": more})

    async def finish(self, data=b"1,2,3"):
        self.send(data + CLOSING, more=False)
        await asyncio.wait_for(self.task, 10)

    async def status(self):
        with pytest.raises(HTTPException) as refusal:
            await asyncio.wait_for(self.task, 10)
        return refusal.value.status_code


async def settled():
    for _ in range(20):
        await asyncio.sleep(0)


async def fill_large_places():
    senders = [Sender(f"s{n}", LARGE) for n in range(LARGE_PLACES)]
    await settled()
    return senders


def run(test):
    def wrapped(told, monkeypatch):
        asyncio.run(test(told, monkeypatch))

    return wrapped


@run
async def test_the_body_is_kept_and_streamlit_gets_none_of_it(*_):
    sender = Sender("a", SMALL)
    await sender.finish(b"4,5")
    assert sender.passed_on == b""
    assert admission.claim("someone else", "1") is None
    body = admission.claim("a", "1")
    body.file.seek(0)
    assert (body.name, body.file.read()) == ("a.csv", b"4,5")
    assert admission.claim("a", "1") is None


@run
async def test_past_the_budget_a_body_is_not_read_until_a_place_is_free(told, _):
    first, *_ = await fill_large_places()
    late, later = Sender("late", LARGE), Sender("later", None)
    await settled()
    assert not late.was_read and not later.was_read
    assert admission.is_waiting("late") and told == ["late", "later"]
    await first.finish()
    body = admission.claim("s0", "1")
    await settled()
    assert not late.was_read
    body.release()
    await settled()
    assert late.was_read and not admission.is_waiting("late") and not later.was_read


@run
async def test_small_files_and_second_files_do_not_wait_behind_large_ones(*_):
    await fill_large_places()
    Sender("late", LARGE)
    await Sender("small", SMALL).finish()
    await Sender("s0", 15 * MB, "2").finish()
    assert admission.claim("small", "1") and admission.claim("s0", "2")


@run
async def test_a_sender_that_leaves_gives_up_its_place(*_):
    first, *_ = await fill_large_places()
    late = Sender("late", LARGE)
    first.messages.put_nowait({"type": "http.disconnect"})
    assert await first.status() == 408
    await late.finish()


@run
async def test_a_stalled_sender_gives_up_its_place(_, monkeypatch):
    monkeypatch.setattr(admission, "STALL_SECONDS", 0.01)
    assert await Sender("a", LARGE).status() == 408
    assert not admission._bodies


@run
async def test_a_trickle_is_cut_off_only_while_someone_waits(_, monkeypatch):
    first, *_ = await fill_large_places()
    monkeypatch.setattr(admission, "SLOWEST_RATE", -1e-9)  # no rate is enough
    first.send(b"1")
    await settled()
    assert not first.task.done()
    Sender("late", LARGE)
    await settled()
    first.send(b"1")
    assert await first.status() == 408


@run
async def test_a_body_without_a_length_is_counted_as_it_comes(_, monkeypatch):
    monkeypatch.setattr(admission, "LIMIT_MB", 1)
    sender = Sender("a", None)
    sender.send(bytes(2 * MB))
    assert await sender.status() == 413
    assert admission.was_refused("a") and not admission.was_refused("a")
    assert not admission._bodies


@run
async def test_the_limit_is_for_a_sessions_files_together(*_):
    await Sender("a", LARGE).finish()
    second = Sender("a", LARGE, "2")
    assert await second.status() == 413
    assert not second.was_read


@run
async def test_a_file_whose_owner_has_left_is_dropped(_, monkeypatch):
    await Sender("a", SMALL).finish()
    [body] = admission._bodies
    monkeypatch.setattr(admission, "UNCLAIMED_SECONDS", -1)
    await settled()
    assert body.file.closed and admission.claim("a", "1") is None
