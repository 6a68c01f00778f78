"""A class of visitors on a real server on loopback: `python -m tests.benchmarks.load --help`."""

import asyncio
import random
import time
from collections import defaultdict

import click
import numpy as np
import psutil

import core
from core.files.export import weights_file
from core.files.sources import File
from core.one_vs_all import LAMBDA_STOPS
from tests.benchmarks.browser import bare_server
from tests.benchmarks.client import Client
from tests.benchmarks.speed import photo
from tests.support.files import kaggle
from tests.support.pen import write
from tests.support.server import serving

STOPS = [f"{lam:g}" for lam in LAMBDA_STOPS]
UPLOAD_SHARE = 0.01
PADS = [("", ""), ("draw", "")]  # pages that open with the pad beside a live network


class Class:
    def __init__(self, server, seconds):
        self.server, self.ends = server, time.monotonic() + seconds
        self.waits, self.errors, self.memory = defaultdict(list), [], []
        self.uploads = {
            "draw": photo(4032, 3024),
            "data": kaggle(core.load_digits("test")[:2_000]),
            "check": File("w.mat", weights_file(core.load_model("network"), ".mat")),
        }

    @property
    def is_on(self):
        return time.monotonic() < self.ends

    async def visitor(self, act, seed):
        """Stays for a few minutes, and is then replaced by a newcomer."""
        rng = random.Random(seed)
        await asyncio.sleep(rng.uniform(0, 3))
        while self.is_on:
            async with Client(self.server.url) as client:
                for _ in range(rng.randint(30, 120)):
                    if self.is_on:
                        await act(self, client, rng)
                        await asyncio.sleep(rng.uniform(1, 3))
                self.errors += client.errors

    async def trainer(self):
        """Always has a network in training on all 60,000, and leaves in the middle of each."""
        while self.is_on:
            async with Client(self.server.url) as client:
                await client.open(
                    "network", "view=Train+your+own&examples=60000&hidden=100&iterations=100"
                )
                await client.press("Train")
                for _ in range(30):
                    await asyncio.sleep(self.is_on)
                    await client.run()
                self.errors += client.errors

    async def watch_memory(self):
        while self.is_on:
            self.memory.append(psutil.Process(self.server.process.pid).memory_info().rss / 1e6)
            await asyncio.sleep(0.1)

    def report(self, name):
        pages = [
            wait
            for kind, waits in self.waits.items()
            if "upload" not in kind and "reaches" not in kind and kind != "live picture"
            for wait in waits
        ]
        for kind, waits in [(name, pages), *((f"  {k}", w) for k, w in sorted(self.waits.items()))]:
            median, slow = np.quantile(waits, [0.5, 0.95])
            print(
                f"{kind}: {len(waits)} actions, median {median:.3f} s, 95th percentile {slow:.3f} s"
            )
        fifths = ", ".join(f"{np.median(part):.0f}" for part in np.array_split(self.memory, 5))
        print(f"  memory by fifths of the run: {fifths} MB; peak {max(self.memory):.0f} MB")
        print(
            f"  errors: {len(self.errors) + self.server.log.read_text().count('Traceback')}",
            *self.errors[:3],
            flush=True,
        )


async def bare(group, client, rng):
    group.waits["bare"].append(
        await client.slide(str(rng.randrange(13))) if client.elements else await client.open("")
    )


async def slider(group, client, rng):
    if not client.elements:
        group.waits["arrive"].append(await client.open("one_vs_all"))
        return
    stop = rng.choice(STOPS)
    group.waits["slide"].append(await client.slide(stop))
    assert any(f"λ = {stop}." in text.body for text in client.find("markdown"))


async def mix(group, client, rng):
    can_upload = client.page in group.uploads and client.find("file_uploader")
    if can_upload and rng.random() < UPLOAD_SHARE * 7 / 3:
        group.waits[f"upload on /{client.page}"].append(
            await client.upload(group.uploads[client.page])
        )
    elif client.elements and (client.page, client.link) in PADS and rng.random() < 0.6:
        strokes = write(str(rng.randrange(10)), size=210, left=130, middle=160)
        group.waits["live picture"] += await client.follow(strokes[0])
        group.waits["pen-up"].append(await client.draw(strokes))
        assert "The network reads" in client.component("live").json
    else:
        new_lambda = 0.11 + int(time.time() // 20) % 997 / 100  # everyone asks for it at once
        page, link = rng.choice(
            [
                ("", rng.choice(["", f"step={rng.randint(1, 8)}"])),
                ("data", f"seed={rng.randrange(9_999)}"),
                (
                    "one_vs_all",
                    rng.choice([f"lambda={rng.choice(STOPS)}", f"other_lambda={new_lambda:g}"]),
                ),
                ("network", f"follow={rng.randrange(10)}"),
                ("compare", f"lambda={rng.choice(STOPS)}&true={rng.randrange(10)}"),
                ("draw", rng.choice(["", "tab=Photo", f"tab=Break+it&right={rng.randint(1, 6)}"])),
                ("check", "got=3.7348"),
            ]
        )
        group.waits[f"/{page}"].append(await client.open(page, link))


async def run(server, act, visitors, seconds):
    async with Client(server.url) as first:
        await first.open("")
    await asyncio.sleep(20)  # the server warms up
    group = Class(server, seconds)
    others = [group.watch_memory()] + ([group.trainer()] if act is mix else [])
    await asyncio.gather(*others, *(group.visitor(act, seed) for seed in range(visitors)))
    group.report(act.__name__)


@click.command()
@click.option("--visitors", type=click.IntRange(1, 200), default=60, show_default=True)
@click.option("--seconds", type=click.IntRange(10, 1_800), default=60, show_default=True)
@click.argument("scenarios", nargs=-1, type=click.Choice(["bare", "slider", "mix"]))
def main(visitors, seconds, scenarios):
    """Each visitor acts every 1 to 3 seconds. All three scenarios run unless some are named."""
    for act in (bare, slider, mix):
        if act.__name__ in scenarios or not scenarios:
            with bare_server() if act is bare else serving() as server:
                asyncio.run(run(server, act, visitors, seconds))


if __name__ == "__main__":
    main()
