"""The server's peak memory under the worst uploads: python -m tests.benchmarks.uploads [NAME...]

Each case gets a fresh server whose pages have all been opened. The peak is Linux's own VmHWM.
"""

import asyncio
import gzip
import io
import re
import sys
import time
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path

import core
from core.files.sources import File
from streamlit_app import PAGES
from tests.benchmarks.client import Client
from tests.support.files import kaggle, mat
from tests.support.paper import page
from tests.support.pen import write
from tests.support.server import serving

LIMIT_MB = 690
VISITORS = 5
WARM_UP_SECONDS = 8


@cache
def mnist():
    return kaggle(core.load_digits("full"))


@cache
def hardest():
    """Files that take the most memory to read, each near a limit."""
    floats = core.load_digits("full")[:21_000].shades.reshape(-1, 784)
    line = b"0.5," * 784 + b"1\n"
    return [
        mat(compress=False, X=floats),
        File("floats.csv.gz", gzip.compress(line * 40_000, 1)),
        File("one line.csv", b"11," * 1_100_000),
        File("padded.jpg", photo(6600, progressive=True) + bytes(55 * 2**20)),
    ]


def photo(width, **options):
    stream, picture = io.BytesIO(), page(write("2057"), (440, 330)).convert("RGB")
    picture.resize((width, width * 3 // 4)).save(stream, "jpeg", **options)
    return stream.getvalue()


async def upload(stack, url, file, **how):
    client = await stack.enter_async_context(Client(url))
    await client.open("data")
    started = time.perf_counter()
    await client.upload(file, **how)
    said = " ".join(text.body for text in client.find("text"))
    return f"{'kept' if '→' in said else 'refused'} in {time.perf_counter() - started:.1f} s"


async def together(stack, url, **how):
    return await asyncio.gather(*(upload(stack, url, mnist(), **how) for _ in range(VISITORS)))


async def chunked(stack, url):
    return await together(stack, url, chunked=True)


async def in_turn(stack, url):
    return [await upload(stack, url, mnist()) for _ in range(VISITORS)]


async def refused(stack, url):
    spoilt = File("spoilt.csv", mnist().content + b"1," * 400 + b"x," + b"1," * 383 + b"1\n")
    return await asyncio.gather(*(upload(stack, url, spoilt) for _ in range(VISITORS)))


async def leaving(stack, url):
    """Three send their file and leave before their page has taken it, and then another comes."""
    for _ in range(3):
        async with Client(url) as client:
            await client.open("data")
            await client.send(mnist())
    return [await upload(stack, url, mnist())]


async def hard(stack, url, which=slice(None)):
    """The hardest files come together, with small ones beside them."""
    files = [
        *hardest()[which],
        kaggle(core.load_digits()[::2]),
        *[File("phone.jpg", photo(4000))] * 4,
    ]
    return await asyncio.gather(*(upload(stack, url, file) for file in files))


async def largest_photo(stack, url):
    return await hard(stack, url, slice(-1, None))


async def hard_when_full(stack, url):
    return await together(stack, url) + await hard(stack, url)


async def measure(case, server):
    async with Client(server.url) as client:
        for name in PAGES:
            await client.open("" if name == "lesson" else name)
    await asyncio.sleep(WARM_UP_SECONDS)
    before = megabytes(server, "VmRSS")
    async with AsyncExitStack() as stack:
        outcomes = await case(stack, server.url)
        peak, after = megabytes(server, "VmHWM"), megabytes(server, "VmRSS")
    print(f"{case.__name__}: {before} MB before, {peak} at the peak, {after} after; {outcomes}")
    return peak


def megabytes(server, name):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return round(int(re.search(rf"{name}:\s*(\d+)", status)[1]) * 1024 / 1e6)


if __name__ == "__main__":
    peaks = []
    for case in (together, in_turn, chunked, refused, leaving, hard, largest_photo, hard_when_full):
        if case.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with serving() as server:
                peaks.append(asyncio.run(measure(case, server)))
    sys.exit(max(peaks) > LIMIT_MB)
