"""Uploads through the real route and middleware."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import psutil
import pytest
from playwright.sync_api import expect

from core.files.export import weights_file
from core.files.sources import File
from core.models import bundled
from pages.server.admission import LARGE_PLACES, MAX_FILES, MB
from tests.benchmarks.client import Client
from tests.support.files import kaggle, npy
from tests.support.paper import page as sheet
from tests.support.paper import saved
from tests.support.pen import write
from tests.support.server import settle, unfold, upload


@pytest.fixture
def off_thread():
    """Runs a coroutine, away from the event loop that Playwright keeps on this thread."""
    runner = asyncio.Runner()
    with ThreadPoolExecutor(1) as thread:
        yield lambda coroutine: thread.submit(runner.run, coroutine).result()
        thread.submit(runner.close).result()


def sees(page, words):
    expect(page.get_by_text(words).first).to_be_visible()
    settle(page)


def test_a_repaired_file_is_read_and_stays_corrected_until_it_is_removed(visit, unseen):
    page, good = visit("/data"), kaggle(unseen[:50]).content
    upload(page, train=good[:-900])
    sees(page, "train: line 51")
    upload(page, train=good)
    sees(page, "train → your set of 50 digits")
    expect(page.get_by_text("line 51")).to_have_count(0)
    unfold(page, "Wrong? Correct")
    page.get_by_text("Pixels run down the columns").click()
    sees(page, "pixels by columns")
    page.reload()
    sees(page, "pixels by columns")
    sees(page, "train → your set of 50 digits")
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text(re.compile("50 digits"))).to_have_count(0)


def test_layers_dropped_on_data_are_joined_across_a_reload_and_scored_on_check(visit):
    page, thetas = visit("/data", width=360, has_touch=True), bundled.network().thetas
    upload(page, Theta1=npy(thetas[0]).content)
    sees(page, "part of a network. Add Theta2")
    page.reload()
    sees(page, "part of a network. Add Theta2")
    upload(page, Theta2=npy(thetas[1]).content)
    sees(page, "Theta1 and Theta2 → your")
    page.get_by_role("link", name="Open Check").tap()
    sees(page, "Test accuracy")


def test_digits_and_a_photo_dropped_on_check_go_to_their_pages(visit, unseen):
    page, some = visit("/check"), unseen[:40]
    photo = saved(sheet(write("2057"), (440, 200))).content
    upload(page, X=npy(some.X).content, y=npy(some.y).content, photo=photo)
    sees(page, "X and y → your set of 40 digits, on Data")
    page.get_by_role("link", name="Open Draw").click()
    sees(page, "How it was prepared")


def test_too_many_files_are_explained(visit):
    page = visit("/check")
    upload(page, **{f"file{n}": b"x" for n in range(MAX_FILES + 1)})
    sees(page, f"at most {MAX_FILES} files")


def test_a_large_file_waits_in_sight_and_out_of_memory_and_a_small_one_does_not(
    visit, server, unseen, one_vs_all, off_thread
):
    late, small = visit("/data"), visit("/check")
    process, others = psutil.Process(server.process.pid), AsyncExitStack()
    before = process.memory_info().rss

    async def send_and_stay():
        client = await others.enter_async_context(Client(server.url))
        await client.open("check")
        file = File("zeros", bytes(100 * MB))
        return client, file, await client.send(file)

    sent = [off_thread(send_and_stay()) for _ in range(LARGE_PLACES)]
    assert process.memory_info().rss - before < 150 * MB
    upload(late, large=kaggle(unseen[:6_000]).content)
    sees(late, "Other visitors' uploads are ahead of yours")
    upload(small, w=weights_file(one_vs_all, ".mat"))
    sees(small, "Test accuracy")
    for client, file, urls in sent:
        off_thread(client.tell(file, urls))
    sees(late, "large → your set of 6,000 digits")
    expect(late.get_by_text("ahead of yours")).to_have_count(0)
    off_thread(others.aclose())


def test_quick_presses_of_rotate_all_count(visit):
    page = visit("/draw?tab=Photo")
    upload(page, photo=saved(sheet(write("2057"), (440, 200)).rotate(90, expand=True)).content)
    expect(page.get_by_text("turned a quarter turn clockwise")).to_be_visible(timeout=30_000)
    page.get_by_role("button", name="Rotate right").click()
    expect(page.get_by_text("turned a quarter turn clockwise")).to_have_count(0)
    for way in ("right", "right", "left", "right", "right"):  # only all five bring it upright
        page.get_by_role("button", name=f"Rotate {way}").click()
    settle(page)
    expect(page.locator("code")).to_have_text("2057", timeout=30_000)
