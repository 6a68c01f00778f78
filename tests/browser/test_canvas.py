from playwright.sync_api import expect

from tests.support.pen import write
from tests.support.server import PHONE, draw, ink_on_the_pad, settle


def test_a_number_is_read_and_clearing_leaves_no_stale_answer(visit):
    page = visit("/draw")
    expect(page.get_by_text("The canvas is empty")).to_be_visible()
    draw(page, write("47", size=140, middle=150))
    expect(page.get_by_text("It reads 47")).to_be_visible()
    expect(page.get_by_test_id("stMetricValue").last).to_have_text("47")
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_text("The canvas is empty")).to_be_visible()
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["—"] * 3)
    settle(page)
    draw(page, write("3", size=50, left=330, middle=250))
    expect(page.get_by_text("It reads 3")).to_be_visible()


def test_a_dot_is_not_sure(visit):
    page = visit("/draw")
    draw(page, [[(100, 100), (101, 101)]])
    expect(page.get_by_role("heading", name="Not sure")).to_be_visible()


def test_the_canvas_is_there_on_every_return(visit):
    page = visit("/draw")
    for name in ("Data", "Draw", "Lesson", "Compare", "Draw", "Lesson", "Draw"):
        page.get_by_role("link", name=name, exact=True).click()
        settle(page)
        expect(page.locator("canvas.upper-canvas")).to_have_count(int(name in ("Draw", "Lesson")))
    draw(page, write("2"))
    expect(page.get_by_text("It reads 2")).to_be_visible()


def test_an_idle_canvas_causes_no_reruns(visit):
    page, sent = visit("/"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    settle(page)
    draw(page, write("6"))
    expect(page.locator("text.answer")).to_have_text("6")
    settle(page)
    assert sent
    sent.clear()
    page.mouse.move(200, 300)
    page.wait_for_timeout(2_000)
    assert not sent


def test_on_a_phone_the_canvas_fits_and_takes_touch(visit):
    page = visit("/draw", **PHONE)
    box = page.locator("canvas.upper-canvas").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 360
    draw(page, write("58", size=150, left=90, middle=150), touch=True)
    expect(page.get_by_text("It reads 58")).to_be_visible()
    page.get_by_role("button", name="Clear").tap()
    expect(page.get_by_text("The canvas is empty")).to_be_visible()


def test_a_drawn_digit_can_be_followed_through_the_network(visit):
    page = visit("/draw")
    draw(page, write("2"))
    expect(page.get_by_text("It reads 2")).to_be_visible()
    page.get_by_role("link", name="Network", exact=True).click()
    expect(page.get_by_role("heading", name="The network")).to_be_visible()
    expect(page.locator("text.answer")).to_have_text("2")


def test_undo_takes_back_one_stroke_even_after_a_reload(visit):
    page = visit("/draw")
    draw(page, write("36", size=140, middle=150))
    expect(page.get_by_text("It reads 36")).to_be_visible()
    both = ink_on_the_pad(page)
    page.reload()
    expect(page.get_by_text("It reads 36")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="It reads 3", exact=True)).to_be_visible()
    settle(page)
    assert 0.3 * both < ink_on_the_pad(page) < 0.7 * both
