"""Uploads are admitted before they are received, and wait on disk until they are read.

Streamlit would hold every body in memory for as long as its session lasts. This middleware
keeps the body in a temporary file instead, and gives Streamlit an empty one under the same id.

Places go to sessions and not to files, because a browser reports no file until all that were
chosen with it have arrived: two visitors could otherwise wait for each other's second file.
"""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import cast

from starlette.datastructures import Headers, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import Runtime

from .jobs import Lane

MB = 2**20
LIMIT_MB = 130  # for the files of one upload together; MNIST as CSV is 110 MB
MAX_FILES = 6
SMALL_MB = 10  # a phone's photo or the course's ex3data1.mat, which need no large place
LARGE_PLACES, SMALL_PLACES = 3, 32  # 710 MB of disk at most
FRAMING = 2**16  # what the form around the files may add
STALL_SECONDS = 30  # a sender that is silent for this long has gone
SLOWEST_RATE = 100_000  # bytes a second, below which a sender gives way to those who wait
UNCLAIMED_SECONDS = 30  # a page takes its files at once, unless its visitor has left
POLL_SECONDS = 0.2

SMALL_FILES = Lane("small files")  # so that they are not read behind large ones
TOO_MUCH = f"Give at most {MAX_FILES} files at a time, of {LIMIT_MB} MB in all."
ROUTE = re.compile(r"/_stcore/upload_file/([^/]+)/([^/]+)$")
EMPTY_TYPE = b"multipart/form-data; boundary=b"
EMPTY_FORM = b'--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n\r\n--b--\r\n'


@dataclass(eq=False)
class Body:
    session: str
    id: str
    size: int  # as declared, or as received so far
    is_large: bool = False
    is_admitted: bool = False
    is_claimed: bool = False
    arrived_at: float | None = None
    name: str = ""
    file: SpooledTemporaryFile[bytes] | None = field(default=None, repr=False)

    def release(self) -> None:
        if self.file is not None:
            self.file.close()
        with suppress(ValueError):
            _bodies.remove(self)


_bodies: list[Body] = []  # in order of asking
_refused: set[str] = set()  # sessions that sent too much, until their page has said so


def claim(session: str, file_id: str) -> Body | None:
    """The caller releases it. There is none if it has been claimed, or was left too long."""
    for body in _of(session):
        if body.id == file_id and body.arrived_at and not body.is_claimed:
            body.is_claimed = True
            return body
    return None


def is_waiting(session: str) -> bool:
    return any(not body.is_admitted for body in _of(session))


def was_refused(session: str) -> bool:
    """True once for each time that it sent too much, when the rest has been claimed."""
    if not all(body.is_claimed for body in _of(session)):
        return False
    refused = session in _refused
    _refused.discard(session)
    return refused


class Admission:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = ROUTE.search(scope["path"]) if scope.get("method") == "PUT" else None
        if not route:
            await self.app(scope, receive, send)
            return

        async def receive_empty() -> Message:
            """Streamlit asks only once it has checked the session, token and declared size."""
            await _take(route[1], route[2], scope, receive)
            return {"type": "http.request", "body": EMPTY_FORM}

        headers = [header for header in scope["headers"] if header[0] != b"content-type"]
        emptied = {**scope, "headers": [*headers, (b"content-type", EMPTY_TYPE)]}
        await self.app(emptied, receive_empty, send)


async def _take(session: str, file_id: str, scope: Scope, receive: Receive) -> None:
    declared = Headers(scope=scope).get("content-length")
    body = Body(session, file_id, int(declared or 0))
    body.is_large = not declared or body.size + _size(session) > SMALL_MB * MB
    _bodies.append(body)
    try:
        _check_limits(session)
        await _wait_for_a_place(body)
        await _store(body, scope, receive)
    except BaseException:
        body.release()
        raise
    body.arrived_at = time.monotonic()
    _drop_if_unclaimed(body)


def _check_limits(session: str) -> None:
    if len(_of(session)) > MAX_FILES or _size(session) > LIMIT_MB * MB + FRAMING:
        _refused.add(session)
        _rerun(session)
        raise HTTPException(413, TOO_MUCH)


async def _wait_for_a_place(body: Body) -> None:
    body.is_admitted = _has_place(body)
    if body.is_admitted:
        return
    _rerun(body.session)
    while not _has_place(body):
        await asyncio.sleep(POLL_SECONDS)
    body.is_admitted = True
    _rerun(body.session)


def _has_place(body: Body) -> bool:
    """First come, first served, among the sessions that need the same kind of place."""
    queue = [other for other in _bodies.copy() if other.is_large == body.is_large]
    queue.sort(key=lambda other: not other.is_admitted)
    sessions = list(dict.fromkeys(other.session for other in queue))
    return body.session in sessions[: LARGE_PLACES if body.is_large else SMALL_PLACES]


async def _store(body: Body, scope: Scope, receive: Receive) -> None:
    started, received = time.monotonic(), 0

    async def watched() -> Message:
        nonlocal received
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
        received += len(message.get("body", b""))
        body.size = max(body.size, received)
        _check_limits(body.session)
        is_slow = time.monotonic() - started > STALL_SECONDS + received / SLOWEST_RATE
        if is_slow and not all(other.is_admitted for other in _bodies.copy()):
            raise TimeoutError
        return message

    try:
        form = await Request(scope, watched).form(max_files=1, max_fields=0)
    except (TimeoutError, ClientDisconnect) as error:
        raise HTTPException(408, "The file stopped arriving.") from error
    upload = next(iter(form.values()), None)
    if not isinstance(upload, UploadFile):
        raise HTTPException(400, "No file was sent.")
    body.name, body.file = upload.filename or "", cast(SpooledTemporaryFile[bytes], upload.file)
    body.file.rollover()
    body.file.flush()


def _drop_if_unclaimed(body: Body) -> None:
    if body.is_claimed:
        return
    now = time.monotonic()
    last_arrival = max((other.arrived_at or now for other in _of(body.session)), default=0)
    if now - last_arrival > UNCLAIMED_SECONDS:
        body.release()
    else:
        asyncio.get_running_loop().call_later(POLL_SECONDS, _drop_if_unclaimed, body)


def _of(session: str) -> list[Body]:
    return [body for body in _bodies.copy() if body.session == session]


def _size(session: str) -> int:
    return sum(body.size for body in _of(session))


def _rerun(session: str) -> None:
    """So that its page can say what has changed. Streamlit has no public way to ask for this."""
    if info := Runtime.instance()._session_mgr.get_active_session_info(session):
        state = ClientState()
        state.CopyFrom(info.session._client_state)
        state.ClearField("widget_states")  # or the last button would be pressed again
        state.ClearField("fragment_id")
        info.session.request_rerun(state)
