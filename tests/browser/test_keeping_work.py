import pytest
from playwright.sync_api import expect

from tests.support.pen import write
from tests.support.proxy import Proxy
from tests.support.server import draw, go, ink_on_the_pad, serving, settle

TRAIN = "/network?view=Train+your+own"


@pytest.fixture(scope="module")
def forgetful():
    """Streamlit forgets a dropped session at once here, as it does elsewhere after two minutes."""
    with serving("--server.disconnectedSessionTTL=0") as server:
        yield server


def is_offline(page):
    expect(page.locator(".stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")


def test_a_reload_keeps_everything_until_it_is_forgotten(visit):
    page = visit(f"{TRAIN}&examples=300&hidden=5")
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_text("Your 400-5-10 network")).to_be_visible()
    page.goto(page.url.partition("/network")[0] + "/compare?first=trained")
    expect(page.get_by_text("Your network: ").first).to_be_visible()
    go(page, "Draw")
    draw(page, write("7"))
    expect(page.get_by_text("It reads 7")).to_be_visible()
    page.goto(page.url.replace("/draw", "/?step=4"))
    page.get_by_role("button", name="Not usually").click()
    expect(page.get_by_text("Yes: not usually.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Yes: not usually.")).to_be_visible()
    go(page, "Draw")
    page.reload()
    expect(page.get_by_text("It reads 7")).to_be_visible()
    expect(page.get_by_test_id("stMetric").get_by_text("Your network")).to_be_visible()
    settle(page)
    assert ink_on_the_pad(page)
    assert page.url.endswith("/draw")

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    settle(other_tab)
    expect(other_tab.get_by_text("Your network")).to_have_count(0)

    page.get_by_role("button", name="My work").click()
    page.get_by_role("button", name="Forget my work").click()
    expect(page.get_by_text("Your network")).to_have_count(0)
    expect(page.get_by_text("It reads 7")).to_have_count(0)
    settle(page)
    assert not ink_on_the_pad(page)


@pytest.mark.parametrize("which", ["server", "forgetful"])
def test_strokes_drawn_offline_are_read_on_reconnecting(visit, request, which):
    with Proxy(request.getfixturevalue(which).url) as proxy:
        page = visit("/draw", url=proxy.url)
        three, six = write("36", size=140, middle=150)
        draw(page, [three])
        expect(page.get_by_text("It reads 3")).to_be_visible()
        with proxy.down():
            is_offline(page)
            draw(page, [six])
        expect(page.get_by_text("It reads 36")).to_be_visible()
        page.reload()
        expect(page.get_by_text("It reads 36")).to_be_visible()


def test_training_goes_on_while_its_visitor_is_away(visit, forgetful):
    with Proxy(forgetful.url) as proxy:
        page = visit(f"{TRAIN}&hidden=100&iterations=100", url=proxy.url)
        page.get_by_role("button", name="Train").click()
        expect(page.get_by_test_id("stProgress")).to_be_visible()
        with proxy.down():
            is_offline(page)
        expect(page.get_by_text("Your 400-100-10 network: 100 iterations")).to_be_visible()


def test_a_restart_is_owned_up_to_once(visit, server, forgetful):
    with Proxy(server.url) as proxy:
        page = visit("/check", url=proxy.url)
        with proxy.down():
            is_offline(page)
            proxy.lead_to(forgetful.url)
        expect(page.get_by_text("The server has restarted")).to_be_visible()
        page.get_by_role("button", name="OK", exact=True).click()
        settle(page)
        page.reload()
        settle(page)
        expect(page.get_by_text("The server has restarted")).to_have_count(0)


def test_a_link_to_digits_that_this_tab_lacks_says_so(visit):
    expect(visit("/data?set=yours").get_by_text("no digits of yours")).to_be_visible()
