"""What a visitor waits for in Chromium, beside a bare Streamlit page.

python -m tests.benchmarks.browser
"""

import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import core
from tests.benchmarks.speed import photo
from tests.support.files import kaggle
from tests.support.pen import write
from tests.support.server import chromium, draw, serving, settle

BARE = """import streamlit as st
st.title("Bare")
st.metric("Value", st.select_slider("Stop", range(13), 4))
"""
BARE_CANVAS = """import streamlit as st
from streamlit_drawable_canvas import st_canvas
st.title("Bare")
drawn = st_canvas(width=420, height=320).json_data
st.metric("Strokes", len(drawn["objects"]) if drawn else 0)
"""
BARE_UPLOAD = """import pandas as pd
import streamlit as st
st.title("Bare")
if file := st.file_uploader("CSV", max_upload_size=130):
    st.text(f"{len(pd.read_csv(file)):,} digits of")
"""
# From a key, a pen-up or a chosen file to the frame after the page's last change. It is on the
# browser's own clock, because Playwright's waits look only twice a second.
STOPWATCH = """() => {
    for (const name of ['keydown', 'pointerup', 'change'])
        addEventListener(name, e => window.began = e.timeStamp, true);
    new MutationObserver(() => requestAnimationFrame(() => window.changed = performance.now()))
        .observe(document.querySelector('[data-testid=stMain]'),
            {subtree: true, childList: true, characterData: true});
}"""
IS_THERE = """selector => document.querySelector(selector) || document
    .querySelector('[data-testid=stBidiComponentIsolated]')?.shadowRoot?.querySelector(selector)"""
# Steps go on moving by themselves, so they are timed to the frame after their run ends.
UNTIL_THE_RUN_ENDS = """() => {
    const app = document.querySelector('.stApp');
    window.runs?.disconnect();
    window.runs = new MutationObserver(() => app.dataset.testScriptState == 'notRunning'
        && requestAnimationFrame(() => window.ended = performance.now()));
    window.runs.observe(app, {attributeFilter: ['data-test-script-state']});
}"""
# For each reply to the pen: when the newest move in its request was made, and when the frame after
# its painting began.
PEN_WATCH = """() => {
    const send = window.fetch;
    let moved;
    window.pictures = [];
    addEventListener('pointermove', e => moved = e.timeStamp, true);
    window.fetch = async (address, options) => {
        const began = moved, response = await send(address, options);
        if (!String(address).endsWith('live-picture') || !JSON.parse(options.body).down)
            return response;
        const read = response.json.bind(response);
        response.json = async () => {
            const reply = await read();
            requestAnimationFrame(() => pictures.push([began, performance.now()]));
            return reply;
        };
        return response;
    };
}"""


@contextmanager
def bare_server(script=BARE):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bare.py").write_text(script)
        with serving(script=Path(folder, "bare.py")) as server:
            yield server


def report(name, times):
    print(f"{name}: median {np.median(times):.3f} s, worst {max(times):.3f} s", flush=True)


def waited(page):
    page.wait_for_timeout(700)
    settle(page)
    return page.evaluate("(window.changed - window.began) / 1000")


def opened(browser, url):
    page = browser.new_context().new_page()
    page.goto(url)
    settle(page)
    page.evaluate(STOPWATCH)
    return page


def cold_start(browser, start, ready):
    page, started = browser.new_context().new_page(), time.perf_counter()
    with start() as server:
        page.goto(server.url)
        page.wait_for_function(IS_THERE, arg=ready, polling=20)
        took = time.perf_counter() - started
    page.context.close()
    return took


def first_visit(browser, url, ready):
    """On a phone with 4 Mbit/s, a 20 ms round trip and a processor four times slower."""
    page = browser.new_context(viewport={"width": 360, "height": 720}, has_touch=True).new_page()
    phone, speed = page.context.new_cdp_session(page), 4e6 / 8
    link = {"latency": 20, "downloadThroughput": speed, "uploadThroughput": speed}
    phone.send("Network.enable")
    phone.send("Network.emulateNetworkConditions", {"offline": False, **link})
    phone.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    started = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_function(IS_THERE, arg=ready, polling=20)
    took = time.perf_counter() - started
    page.context.close()
    return took


def steps(browser, url):
    """Each step of both chapters, and then its experiment."""
    page, times = opened(browser, url), []
    for _ in range(19):
        for button in (".st-key-next button", ".st-key-prediction button"):
            if page.locator(button).count():
                page.evaluate(UNTIL_THE_RUN_ENDS)
                page.locator(button).first.click()
                settle(page)
                times.append(page.evaluate("(window.ended - window.began) / 1000"))
    page.context.close()
    return times


def slider(browser, url):
    page, times = opened(browser, url), []
    page.wait_for_timeout(6_000)  # the server warms the stops
    for key in ["ArrowLeft"] * 4 + ["ArrowRight"] * 12:
        page.get_by_role("slider").press(key)
        times.append(waited(page))
    page.context.close()
    return times


def pen_down(browser, url):
    """Milliseconds from each move to its picture, and each stroke's pictures a second."""
    page, delays, rates = opened(browser, url), [], []
    page.wait_for_timeout(6_000)  # the server runs the lesson's experiments
    page.evaluate(PEN_WATCH)
    for digit in "23689023":
        draw(page, write(digit, size=240, left=130, middle=160))
        settle(page)
        moved, painted = np.transpose(page.evaluate("pictures.splice(0)"))
        delays += list(painted - moved)
        rates.append(1000 * (len(painted) - 1) / np.ptp(painted))
        page.get_by_role("button", name="Clear").click()
        settle(page)
    page.context.close()
    return delays, rates


def report_pen(delays, rates):
    median, slow = np.quantile(delays, [0.5, 0.95])
    print(f"Pen to picture: median {median:.0f} ms, 95th percentile {slow:.0f} ms (target: 40)")
    print(f"  updates a second: median {np.median(rates):.0f}, worst {min(rates):.0f} (target: 25)")


def pen_up(browser, url):
    page, times = opened(browser, url), []
    for place, digit in enumerate("23689012"):
        draw(page, write(digit, size=56, left=10 + 50 * place))
        times.append(waited(page))
    page.context.close()
    return times


def upload(browser, url, file, done):
    page = opened(browser, url)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, file.name).write_bytes(file.content)
        page.locator("input[type=file]").set_input_files(Path(folder, file.name))
        page.get_by_text(done).wait_for()
    took = waited(page)
    page.context.close()
    return took


if __name__ == "__main__":
    with chromium() as browser:
        metric = "[data-testid=stMetric]"
        report(
            "Cold start to the canvas",
            [cold_start(browser, serving, ".upper-canvas") for _ in range(3)],
        )
        report(
            "Cold start to the network",
            [cold_start(browser, serving, "[data-pick]") for _ in range(3)],
        )
        report("  a bare page", [cold_start(browser, bare_server, metric) for _ in range(3)])
        with bare_server() as bare:
            bare_times = slider(browser, bare.url)
            bare_visits = [first_visit(browser, bare.url, metric) for _ in range(5)]
        jpeg, csv = photo(4032, 3024), kaggle(core.load_digits("full")[:42_000])
        with bare_server(BARE_CANVAS) as bare:
            bare_strokes = pen_up(browser, bare.url)
            bare_pads = [first_visit(browser, bare.url, ".upper-canvas") for _ in range(5)]
        with bare_server(BARE_UPLOAD) as bare:
            bare_uploads = [upload(browser, bare.url, csv, "42,000 digits of") for _ in range(3)]
        with serving() as app:
            report("Slider", slider(browser, f"{app.url}/one_vs_all"))
            report("  a bare page", bare_times)
            report_pen(*pen_down(browser, app.url))
            report("A step or its experiment", steps(browser, app.url))
            report("  a bare page's slider", bare_times)
            report(
                "First visit", [first_visit(browser, app.url, ".upper-canvas") for _ in range(5)]
            )
            report("  a bare page", bare_visits)
            report("  a bare canvas", bare_pads)
            report("Pen-up", [t for _ in range(3) for t in pen_up(browser, f"{app.url}/draw")])
            report("  a bare canvas that counts its strokes", bare_strokes)
            photos = f"{app.url}/draw?tab=Photo"
            report(
                "12-megapixel photo",
                [upload(browser, photos, jpeg, "How it was prepared") for _ in range(3)],
            )
            report(
                "42,000-row CSV",
                [upload(browser, f"{app.url}/data", csv, "42,000 digits of") for _ in range(3)],
            )
            report("  a bare page that only parses it, with pandas", bare_uploads)
