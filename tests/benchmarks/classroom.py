"""A teacher and a live class on a real server on loopback.

python -m tests.benchmarks.classroom --help
"""

import asyncio
import itertools
import json
import random
import re
import time
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import click
import numpy as np
from streamlit.proto.WidgetStates_pb2 import WidgetState

from pages.chapters import progress
from tests.benchmarks import load
from tests.benchmarks.browser import bare_server
from tests.benchmarks.client import Client
from tests.support.pen import write
from tests.support.server import serving

CALM, IDLE_PACE = 0.3, 40  # as in news.js and pad.js
PLACES = [(chapter, step) for chapter in (1, 2) for step in range(progress.END + 1)]
RELOADS, UPLOADS = 0.02, 0.005  # a student's chances at each step


class Line:
    """One kept-alive connection, lighter than a library's so as to leave the server the cores."""

    def __init__(self, url):
        self.port, self.streams = urlsplit(url).port, None

    async def post(self, path, body=b"", **headers):
        if not self.streams or self.streams[0].at_eof():  # the server closes an idle one
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        lines = "".join(f"{k.replace('_', '-')}: {v}\r\n" for k, v in headers.items())
        head = f"POST /{path} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n{lines}\r\n"
        writer.write(head.encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        return json.loads(await reader.readexactly(int(re.search(rb"length: (\d+)", head)[1])))


class Tab:
    """Outlives its sessions, and runs its page whenever the class has news."""

    def __init__(self, url, group):
        self.url, self.group, self.key, self.client = url, group, None, None
        self.turn, self.ran, self.stack = asyncio.Lock(), asyncio.Event(), AsyncExitStack()

    async def load(self, page, link):
        await self.stack.aclose()
        self.client = await self.stack.enter_async_context(Client(self.url))
        self.client.errors = self.group.errors
        await self.client.open(page, link)
        tab = self.client.component("tab")
        self.key = self.key or json.loads(tab.json)["key"]
        claim = json.dumps({"claim": {"key": self.key}})
        await self.client.run(WidgetState(id=tab.id, json_value=claim))

    async def listen(self):
        line, seen = Line(self.url), json.loads(self.client.component("news").json)["seen"]
        while True:
            if (news := await line.post("class-news", x_tab=self.key, x_seen=seen)) != seen:
                seen, calm = news, time.monotonic() + CALM
                async with self.turn:
                    await self.client.run()
                self.ran.set()
                await asyncio.sleep(calm - time.monotonic())

    async def until(self, is_so):
        while not is_so():
            self.ran.clear()
            await self.ran.wait()

    @property
    def title(self):
        return next((each.body for each in self.client.find("heading")), "")

    def count(self, pattern):
        found = re.search(pattern, " ".join(each.body for each in self.client.find("markdown")))
        return int(found[1]) if found else 0

    def has(self, name):
        return any(each.component_name == name for each in self.client.find("bidi_component"))


async def keep_drawing(tab, rng):
    """A one-second stroke after another, while a pad and its live picture are on the screen."""
    while True:
        await asyncio.sleep(rng.uniform(0.2, 0.6))
        if not (tab.has("pad") and tab.has("live")):
            continue
        data, line = json.loads(tab.client.component("live").json), Line(tab.url)
        strokes = write(str(rng.randrange(10)), size=210, left=130, middle=160)
        reply = {"wait": 0}
        points, began = np.rint(strokes[0]).tolist(), time.monotonic()
        while (share := (asked := time.monotonic()) - began) < 1 and tab.has("pad"):
            so_far = [points[: 1 + int(share * len(points))]]
            body = {"key": tab.key, "name": data["name"], "down": True, "strokes": so_far}
            reply = await line.post("live-picture", json.dumps(body).encode())
            tab.group.waits["live picture"].append(time.monotonic() - asked)
            await asyncio.sleep(asked + reply["wait"] / 1000 - time.monotonic())
        line.streams[1].close()
        async with tab.turn:
            if reply["wait"] > IDLE_PACE:
                tab.client.hold(strokes)
            elif tab.has("pad") and tab.has("live"):
                tab.group.waits["pen-up"].append(await tab.client.draw(strokes))


async def take_part(tab, teacher, step, moved, voted, rng):
    waits = tab.group.waits
    await tab.until(lambda: tab.title == step.headline)
    waits["step reaches a phone"].append(time.monotonic() - moved)
    await asyncio.sleep(rng.uniform(1, 6))
    async with tab.turn:
        if rng.random() < RELOADS:
            started = time.monotonic()
            await tab.load("", tab.client.link)
            waits["reload"].append(time.monotonic() - started)
        if not step.question:
            return
        pressed, number = time.monotonic(), next(voted)
        waits["vote"].append(await tab.client.press(rng.choice(step.question.choices)))
    await teacher.until(lambda: teacher.count(r"\*\*(\d+) of") >= number)
    waits["vote reaches the projector"].append(time.monotonic() - pressed)


async def teach(teacher, students, place, rng):
    step, moved, voted = progress.step_at(place), time.monotonic(), itertools.count(1)
    async with teacher.turn:
        await teacher.load("", f"chapter={place[0]}&step={progress.label(place[1])}")
    await asyncio.gather(*(take_part(each, teacher, step, moved, voted, rng) for each in students))
    if step.question:
        async with teacher.turn:
            await teacher.client.press("Reveal")
        await asyncio.sleep(4)
        async with teacher.turn:
            await teacher.client.press("Ask again")
    await asyncio.sleep(3)


async def collect(teacher, students, rng):
    async with teacher.turn:
        await teacher.load("classroom", "part=Handwriting")
        await teacher.client.press("Ask for digits")
    sent = itertools.count(1 + teacher.count(r"Digits: (\d+)"))

    async def send(tab):
        await tab.until(lambda: tab.title.startswith("Write the digit"))
        await asyncio.sleep(rng.uniform(1, 8))
        async with tab.turn:
            await tab.client.draw(write(tab.title[-1], size=210, left=130, middle=160))
            pressed, number = time.monotonic(), next(sent)
            await tab.client.press("Send", tab.client.pen)
        await teacher.until(lambda: teacher.count(r"Digits: (\d+)") >= number)
        tab.group.waits["drawing reaches the projector"].append(time.monotonic() - pressed)

    await asyncio.gather(*map(send, students))


async def upload_now_and_then(group, rng, students):
    while True:
        await asyncio.sleep(rng.expovariate(students * UPLOADS / 10))
        page = rng.choice(list(group.uploads))
        async with Client(group.server.url) as client:
            await client.open(page, "tab=Photo" if page == "draw" else "")
            group.waits[f"upload on /{page}"].append(await client.upload(group.uploads[page]))


async def run(server, count, seconds):
    rng, group = random.Random(0), load.Class(server, 3_600)
    teacher, *students = (Tab(server.url, group) for _ in range(1 + count))
    await teacher.load("classroom", "")
    await teacher.client.press("Start a class")
    await asyncio.sleep(20)  # the server warms up
    for student in students:
        await student.load("", f"room={teacher.title.split()[-1]}")
    others = [group.watch_memory(), upload_now_and_then(group, rng, count), teacher.listen()]
    others += [job for each in students for job in (each.listen(), keep_drawing(each, rng))]

    async def lessons():
        ends = time.monotonic() + seconds
        for turn, place in enumerate(itertools.cycle(PLACES[1:] + PLACES[:1])):
            await teach(teacher, students, place, rng)
            if turn % len(PLACES) == 0:
                await collect(teacher, students, rng)
            if time.monotonic() > ends:
                return

    tasks = [asyncio.create_task(job) for job in (lessons(), *others)]
    done, _ = await asyncio.wait(tasks, timeout=seconds + 120, return_when="FIRST_COMPLETED")
    for task in tasks:
        task.cancel()
    group.report("class")
    done.pop().result()


@click.command()
@click.option("--students", type=click.IntRange(2, 200), default=100, show_default=True)
@click.option("--seconds", type=click.IntRange(10, 1_800), default=240, show_default=True)
def main(students, seconds):
    """The class goes through both chapters. All draw whenever a step has a pad."""
    with serving() as server:
        asyncio.run(run(server, students, seconds))
    with bare_server() as server:
        asyncio.run(load.run(server, load.bare, students, 20))


if __name__ == "__main__":
    main()
