import io

import pytest
import scipy.io
from playwright.sync_api import expect

from tests.support.server import serving, settle


def test_a_slider_move_is_one_run_and_goes_into_the_link_and_other_pages(visit):
    page, sent = visit("/one_vs_all"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    settle(page)
    sent.clear()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("95.50%")).to_be_visible()
    settle(page)
    assert len(sent) == 1
    assert page.url.endswith("?lambda=0.3")
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_text("89.81%").first).to_be_visible()


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("/one_vs_all?lambda=10", "91.86%"),
        ("/draw?lambda=1", "90.17%"),
        ("/?step=5", "5. What λ does"),
    ],
)
def test_a_link_works_as_a_servers_first_request(visit, link, expected):
    with serving() as cold:
        page = visit(link, url=cold.url)
        expect(page.get_by_text(expected).first).to_be_visible()
        expect(page.get_by_role("link", name="Lesson")).to_be_visible()
        assert page.url == cold.url + link


def test_share_gives_a_link_that_shows_the_same_digits(visit):
    page = visit("/data?digit=4")
    page.get_by_role("button", name="Shuffle").click()
    settle(page)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_alt_text("A QR code of the link")).to_be_visible()
    other = visit("", url=page.get_by_test_id("stPopoverBody").locator("pre").inner_text())
    grids = [each.get_by_alt_text("A grid of 100").get_attribute("src") for each in (page, other)]
    assert "seed=" in other.url
    assert grids[0] == grids[1]


def test_a_lesson_step_opens_its_page_in_the_same_state(visit):
    page = visit("/one_vs_all?lambda=100&solver=course")
    page.get_by_role("link", name="Lesson").click()
    page.get_by_role("radio", name="4").click()
    page.get_by_role("link", name="Open the full page").click()
    expect(page.get_by_text("96.46%")).to_be_visible()


def test_clicking_a_confusion_cell_shows_its_digits(visit):
    page = visit("/compare")
    page.locator('[role="graphics-symbol"][aria-label*="Read as: 5; True digit: 3"]').first.click(
        force=True
    )
    expect(page.get_by_text("of the 3s were read as 5")).to_have_count(2)
    assert "true=3" in page.url


def test_downloads(visit):
    page = visit("/one_vs_all")
    page.get_by_role("button", name="Download", exact=True).click()
    files = []
    for label in ("MATLAB", "Weight pictures", "against λ (PNG)"):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        files.append(download.value.path().read_bytes())
    assert scipy.io.loadmat(io.BytesIO(files[0]))["all_theta"].shape == (10, 401)
    assert [file[:4] for file in files[1:]] == [b"\x89PNG"] * 2
