import asyncio
import json

import pytest
from starlette.requests import Request

import core
from pages.server import live, turns, visitors
from pages.server.painting import Frame


@pytest.fixture
def post(monkeypatch):
    """To a visitor whose one painter counts the digits that it is sent."""
    visitor, route = visitors.Visitor(key="known"), live.route()
    visitor.belongings.painters["count"] = lambda touch: [
        Frame(f"{len(touch.sketch.read().digits)} {touch.drag}")
    ]
    monkeypatch.setattr(visitors, "find", {"known": visitor}.get)

    def post(body=None, headers=None, **asked):
        body = body or json.dumps({"key": "known", "name": "count"} | asked).encode()
        if headers is None:
            headers = [(b"content-length", b"%d" % len(body))]

        async def receive():
            return {"type": "http.request", "body": body}

        return asyncio.run(route.endpoint(Request({"type": "http", "headers": headers}, receive)))

    return post


def test_a_painter_is_told_the_strokes_and_a_drag_kept_within_its_chart(post):
    answer = json.loads(post(strokes=[[[50, 10], [50, 200]]], drag=["ball", -3, 7]).body)
    assert answer["frames"][0]["markup"] == "1 ('ball', 0, 1)"
    assert answer["wait"] >= 1000 * live.FASTEST


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        ({"key": "stranger"}, 404),
        ({"name": "another"}, 404),
        ({"key": []}, 400),
        ({"body": b"not JSON"}, 400),
        ({"body": b"[]"}, 400),
        ({"body": b"{}"}, 400),
        ({"body": b"[" * 200_000}, 400),
        ({"drag": ["ball", "far"]}, 400),
        ({"strokes": 3}, 400),
        ({"strokes": [[[1, 2, 3]]]}, 400),
        ({"strokes": [[[float("nan"), 2]]]}, 400),
        ({"strokes": [[[10**400, 2]]]}, 400),
        ({"pick": "x" * live.MAX_BYTES}, 413),
        ({"headers": []}, 413),
    ],
)
def test_a_bad_request_is_refused(post, asked, status):
    assert post(**asked).status_code == status


def test_a_stroke_is_read_once_for_the_picture_and_the_page_together(post, monkeypatch):
    read, times = core.read_strokes, []
    monkeypatch.setattr(core, "read_strokes", lambda *given: times.append(1) or read(*given))
    mine, one = visitors.find("known").belongings, [[[50, 10], [50, 200]]]
    post(strokes=one)
    assert not mine.sketch.strokes
    mine.keep_strokes(one)
    post()
    assert (mine.drawn.value, len(times)) == (1, 1)
    with pytest.raises(core.InputError):
        mine.keep_strokes(one * 501)
    assert mine.sketch.strokes == one


def test_what_was_read_of_a_scribble_counts_against_the_budget():
    mine = visitors.Visitor().belongings
    empty = mine.footprint
    mine.keep_strokes([[[100 * (turn % 2), turn] for turn in range(60)]])
    assert mine.footprint - empty > mine.drawn.ink.points.nbytes > 50_000


def test_many_pens_share_a_part_of_one_core_until_they_are_lifted():
    pace, cost = live.Pace(), 0.004
    waits = [pace.after(f"pen {pen}", cost, now=0) for pen in range(60)]
    assert waits[0] == live.FASTEST
    assert 60 * cost / waits[-1] == pytest.approx(live.SHARE_OF_A_CORE)
    assert pace.after("pen 0", cost, now=live.Pace.WINDOW + 1) == live.FASTEST


def test_a_pen_waits_for_the_runs_that_are_queued(post, monkeypatch):
    monkeypatch.setattr(turns, "_waiting", set(range(80)))
    assert json.loads(post().body)["wait"] == pytest.approx(80_000 * turns.USUAL_RUN)


def test_a_long_film_does_not_hold_up_the_first_stroke(post, monkeypatch):
    visitors.find("known").belongings.painters["film"] = lambda _: [Frame("")] * 50
    monkeypatch.setattr(live.time, "thread_time", iter([0, 0.3]).__next__)
    assert json.loads(post(name="film").body)["wait"] == 1000 * live.FASTEST


def test_one_slow_picture_slows_no_one():
    pace = live.Pace()
    waits = [pace.after("pen", cost, now=0) for cost in (0.004, 0.004, 0.5)]
    assert waits[-1] == live.FASTEST
