"""A real server on loopback, and a real browser."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
CHOSEN = os.environ.get("DIGIT_LAB_CHROMIUM")
CHROMIUM = CHOSEN or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
# The same engine without a window opens a page in two thirds of the time. Benchmarks do not use it.
QUICK_CHROMIUM = CHOSEN or shutil.which("chromium-headless-shell") or CHROMIUM
BROWSER_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
BROWSER_FLAGS += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]  # no other host
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(url, seconds=30):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError), urllib.request.urlopen(url, timeout=2):
            return
        time.sleep(0.02)
    raise TimeoutError(url)


@contextmanager
def serving(*options, script="streamlit_app.py", path=""):
    """The app, with an empty cache of its own."""
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", script, f"--server.port={port}", *options]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        settings = os.environ | {"DIGIT_LAB_CACHE": folder, "STREAMLIT_SERVER_HEADLESS": "true"}
        process = subprocess.Popen(command, cwd=ROOT, env=settings, stdout=log, stderr=log)
        try:
            url = f"http://127.0.0.1:{port}{path}"
            wait_for(f"{url}/_stcore/health")
            yield Server(url, process, Path(log.name))
        finally:
            process.kill()
            process.wait()


@contextmanager
def chromium(program=CHROMIUM):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS)


# True once no run has been under way, and nothing has been loading or unfolding, for a moment.
IS_SETTLED = """since => {
    const isBusy = !document.querySelector('[data-test-script-state=notRunning] h1')
        || document.querySelector('.resuming, [data-testid=stSkeleton]')
        || document.getAnimations().some(({effect}) => effect.target.matches('details'));
    if (isBusy || window.settling !== since) [window.settling, window.busy] = [since, Date.now()];
    return Date.now() - window.busy > 350;
}"""


def settle(page):
    """Wait until the script has run and its elements are on screen."""
    page.wait_for_function(IS_SETTLED, arg=time.time(), polling=20, timeout=90_000)


def draw(page, strokes, touch=False):
    """Strokes are in the canvas's own pixels, whatever size it is shown at."""
    canvas = page.locator("canvas.upper-canvas").last
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    assert box["width"] > 200, "the pad is too small to draw on"
    scale = box["width"] / canvas.evaluate("canvas => canvas.width")
    finger = page.context.new_cdp_session(page) if touch else None
    for stroke in strokes:
        travelled = np.r_[0, np.hypot(*np.diff(stroke, axis=0).T).cumsum()]
        stops = np.linspace(0, travelled[-1], 2 + int(travelled[-1] // 10))
        xs, ys = (np.interp(stops, travelled, axis) for axis in np.transpose(stroke))
        points = [
            {"x": box["x"] + scale * x, "y": box["y"] + scale * y}
            for x, y in zip(xs, ys, strict=True)
        ]
        if touch:
            for index, point in enumerate(points):
                kind = "touchMove" if index else "touchStart"
                finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            page.mouse.move(**points[0])
            page.mouse.down()
            for point in points[1:]:
                page.mouse.move(**point)
            page.mouse.up()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    settle(page)


def unfold(page, label):
    """Opens an expander. While it grows, what is inside slides out from under a press."""
    page.get_by_text(label).click()
    settle(page)


def upload(page, **contents):
    files = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        for name, content in contents.items()
    ]
    page.locator("input[type=file]").set_input_files(files)


def ink_on_the_pad(page):
    """How many of the canvas's pixels are white."""
    return page.locator("canvas.lower-canvas").last.evaluate(
        """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
            .data.filter((value, at) => at % 4 == 0 && value > 200).length"""
    )
