"""Telling a tab in a class that its screen is out of date. No one else ever asks."""

import asyncio
import time

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from . import visitors

LOOK_SECONDS = 0.08
HOLD_SECONDS = 25  # under the time for which proxies let a request be silent


def route() -> Route:
    """Under any base path. It answers once there is news, or none has come for a while."""

    async def respond(request: Request) -> Response:
        visitor = visitors.find(request.headers.get("x-tab", ""))
        if not (visitor and (seat := visitor.seat)):
            return Response(status_code=404)
        seen, deadline = request.headers.get("x-seen"), time.monotonic() + HOLD_SECONDS
        while str(seat.room.news_for(seat.who)) == seen and time.monotonic() < deadline:
            await asyncio.sleep(LOOK_SECONDS)
        return JSONResponse(seat.room.news_for(seat.who))

    return Route("/{base:path}class-news", respond, methods=["POST"])
