import io

import pytest
import scipy.io
import segno
from playwright.sync_api import expect

from tests.support.server import PHONE, go, serving, settle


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
        ("/compare?lambda=1", "90.17%"),
        ("/?step=5", "5 of 8: What λ does"),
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
    grids = [each.locator(".figure image").first.get_attribute("href") for each in (page, other)]
    assert "seed=" in other.url
    assert grids[0] == grids[1]


def test_a_lesson_step_opens_its_page_in_the_same_state(visit):
    page = visit("/one_vs_all?lambda=100&solver=course")
    page.get_by_role("link", name="Lesson").click()
    page.get_by_role("radio", name="4", exact=True).click()
    page.get_by_role("link", name="Open the full page").click()
    expect(page.get_by_text("λ = 30. Converged")).to_be_visible()
    expect(page.get_by_role("radio", name="Newton", exact=True)).to_be_checked()


def test_clicking_a_confusion_cell_shows_its_digits_every_time(visit):
    page = visit("/compare")
    for side, truth, read in ((0, 3, 5), (1, 7, 2), (0, 3, 5)):
        page.get_by_role("button", name=f"of the {truth}s read as {read}").nth(side).click()
        expect(page.get_by_text(f"of the {truth}s were read as {read}")).to_have_count(2)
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


def test_one_back_returns_to_the_page_as_it_was_left(visit, server):
    page = visit("/?step=3&rate=3")
    page.get_by_role("link", name="Open the full page").click()
    expect(page.get_by_role("heading", name="One-vs-all", exact=True)).to_be_visible()
    settle(page)
    assert page.url == f"{server.url}/one_vs_all?solver=descent&rate=3"
    go(page, "Compare")
    for address in ("/one_vs_all?solver=descent&rate=3", "/?step=3&rate=3"):
        page.go_back()
        settle(page)
        assert page.url == server.url + address
    expect(page.get_by_text("3 of 8: The gradient")).to_be_visible()
    page.go_forward()
    expect(page.get_by_text("400 steps")).to_be_visible()


def test_back_is_never_spent_on_the_view_that_is_already_shown(visit):
    page = visit("/check")
    go(page, "Draw")
    page.get_by_role("combobox").click()
    page.get_by_role("option", name="one-vs-all").click()
    settle(page)
    page.get_by_role("tab", name="Break it").click()  # which has no such setting, and drops it
    expect(page.get_by_text("Shift right")).to_be_visible()
    settle(page)
    page.go_back()
    expect(page.get_by_role("heading", name="Check your work")).to_be_visible()


def test_a_links_lambda_follows_the_visitor_and_the_menu_finds_a_page_as_it_was(visit):
    page = visit("/one_vs_all?lambda=3&solver=course")
    go(page, "Compare")
    expect(page.get_by_text("90.31%").first).to_be_visible()
    assert page.url.endswith("/compare?lambda=3")
    go(page, "One-vs-all")
    assert page.url.endswith("/one_vs_all?solver=course&lambda=3")


def test_a_steps_link_brings_no_leftover_settings(visit):
    page = visit("/draw?tab=Break+it&invert=true&lambda=1000")
    go(page, "Lesson")
    page.get_by_role("radio", name="8", exact=True).click()
    settle(page)
    page.get_by_role("link", name="Open the full page").click()
    expect(page.get_by_text("Shift right")).to_be_visible()
    settle(page)
    assert page.url.endswith("/draw?tab=Break+it&right=3&seed=1")
    expect(page.get_by_label("Invert")).not_to_be_checked()


def test_a_run_of_the_same_step_keeps_its_place_on_the_screen(visit):
    page = visit("/?step=1", **PHONE)
    page.evaluate("document.querySelector('.stMain').scrollTo(0, 150)")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("x[200:220]")).to_be_visible()
    settle(page)
    assert page.evaluate("document.querySelector('.stMain').scrollTop") > 100


def test_on_a_phone_the_menu_closes_after_a_choice(visit):
    page = visit("/", **PHONE)
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_role("link", name="Check").tap()
    expect(page.get_by_role("heading", name="Check your work")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_in_a_classroom_share_gives_the_address_that_phones_can_reach(visit):
    with serving("--browser.serverAddress=192.0.2.7") as classroom:
        page = visit("/check?got=1", url=classroom.url)
        page.get_by_role("button", name="Share").click()
        link = classroom.url.replace("127.0.0.1", "192.0.2.7") + "/check?got=1"
        expect(page.get_by_text(link)).to_be_visible()
        shown = page.get_by_alt_text("A QR code of the link").get_attribute("src")
        assert shown == segno.make(link, micro=False).png_data_uri(scale=1)
