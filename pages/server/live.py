"""Pictures that follow the pen or a dragging finger.

A run of the page for every move would cost several times as much as the picture. So the page
leaves a painter with its visitor, and the browser asks that for frames directly.
"""

import json
import time
from collections import deque
from typing import Any

import anyio
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

import core

from . import turns, visitors
from .painting import Touch

MAX_BYTES = 2**18  # ten minutes of scribbling
FASTEST = 0.03  # seconds between one tab's pictures, on an idle server
SHARE_OF_A_CORE = 0.3  # for everyone's pictures together, which leaves the pages most of it


class Pace:
    """How long each tab must leave between pictures, given how many tabs are asking."""

    WINDOW = 2  # seconds

    def __init__(self) -> None:
        self._recent: deque[tuple[float, str, float]] = deque()  # when, for whom, and how long

    def after(self, key: str, seconds: float, now: float) -> float:
        self._recent.append((now, key, seconds))
        while self._recent[0][0] < now - self.WINDOW:
            self._recent.popleft()
        _, keys, costs = zip(*self._recent, strict=True)
        typical = sorted(costs)[len(costs) // 2]
        return max(FASTEST, len(set(keys)) * typical / SHARE_OF_A_CORE)


def route() -> Route:
    """Under any base path."""
    pace, painters = Pace(), anyio.CapacityLimiter(2)

    async def respond(request: Request) -> Response:
        if not 0 < int(request.headers.get("content-length", 0)) <= MAX_BYTES:
            return Response(status_code=413)
        try:
            asked = json.loads(await request.body())
            visitor = visitors.find(asked["key"])
            painter = visitor and visitor.belongings.painters.get(asked["name"])
            if not (visitor and painter):
                return Response(status_code=404)
            touch = Touch.read(asked, visitor.belongings.sketch_of)
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            return Response(status_code=400)

        def paint() -> tuple[list[dict[str, Any]], float]:
            started = time.thread_time()
            frames = [vars(frame) for frame in painter(touch)]
            # For one: the opening's many frames say nothing of what a pen's picture will cost.
            return frames, (time.thread_time() - started) / len(frames)

        try:
            frames, seconds = await anyio.to_thread.run_sync(paint, limiter=painters)
        except core.InputError:  # the page says why, when the pen is lifted
            return Response(status_code=400)
        # Someone who is waiting for a page needs the core more than a pen that has its picture.
        wait = max(pace.after(visitor.key, seconds, time.monotonic()), turns.backlog())
        return JSONResponse({"frames": frames, "wait": 1000 * wait})

    return Route("/{base:path}live-picture", respond, methods=["POST"])
