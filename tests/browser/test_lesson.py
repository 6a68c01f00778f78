import pytest

from tests.support.pen import write
from tests.support.proxy import Proxy
from tests.support.server import PHONE, draw, ink_on_the_pad, settle

expect = pytest.importorskip("playwright.sync_api").expect
SPILL = "main => [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight]"


def reads(page, digit):
    expect(page.locator(f".figure svg[aria-label^='The network reads {digit}']")).to_be_visible()


def test_the_network_follows_the_pen_even_through_a_dropped_connection(visit, server):
    with Proxy(server.url) as proxy:
        page = visit("/", url=proxy.url)
        expect(page.locator(".ghost path")).to_be_visible()
        box = page.locator("canvas.upper-canvas").bounding_box()
        page.mouse.move(box["x"] + 200, box["y"] + 50)
        page.mouse.down()
        page.mouse.move(box["x"] + 200, box["y"] + 250, steps=5)
        reads(page, 1)
        expect(page.locator(".ghost path")).to_have_count(0)
        page.mouse.up()

        page.locator("[data-pick='1 3']").click()
        expect(page.get_by_text("Hidden unit 4: z =")).to_be_visible()
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_label("A network with no ink")).to_be_visible()
        expect(page.get_by_text("Tap a unit")).to_be_visible()
        settle(page)
        with proxy.down():
            draw(page, write("7", size=210, left=130, middle=160))
        reads(page, 7)
        assert ink_on_the_pad(page)


@pytest.mark.parametrize("start", ["/", "/?chapter=2"])
def test_the_arrow_key_walks_the_steps_and_each_fits_a_projector(visit, start):
    page = visit(start)
    for step in range(1, 10):
        assert page.locator(".stMain").evaluate(SPILL) == [0, 0], step - 1
        page.keyboard.press("ArrowRight")
        page.wait_for_url(f"**step={'End' if step == 9 else step}*")
        settle(page)
        assert page.locator(".stMain").evaluate(SPILL) == [0, 0], step
        if step < 9:
            page.locator(".st-key-prediction button[kind=secondary]").first.click()
            expect(page.get_by_role("button", name="Ask again")).to_be_visible()
            settle(page)
    page.keyboard.press("ArrowLeft")
    page.wait_for_url("**step=8*")


def test_on_a_phone_a_step_opens_at_its_top_and_a_finger_moves_the_ball(visit):
    page = visit("/?step=2", reduced_motion="reduce", **PHONE)
    main, forward = page.locator(".stMain"), page.get_by_role("button", name="Next:")
    expect(forward).to_be_in_viewport(ratio=1)
    assert main.evaluate("main => { main.scrollTo(0, 9999); return main.scrollTop }")
    forward.tap()
    expect(page.get_by_text("after step 24")).to_be_visible()
    settle(page)
    assert main.evaluate("main => main.scrollTop") == 0

    box, finger = (
        page.locator("[data-drag=ball]").bounding_box(),
        page.context.new_cdp_session(page),
    )
    for kind, down in (("touchStart", 0.9), ("touchMove", 0.7), ("touchMove", 0.5)):
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + down * box["height"]}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(page.get_by_text("Cost J = 0.69")).to_be_visible()  # log 2, as both weights are zero
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.get_by_text("after step 24")).to_be_visible()


def test_the_player_waits_under_reduced_motion_and_plays_without_the_server(visit, server):
    with Proxy(server.url) as proxy:
        page = visit("/?step=3&with=400+pixels", url=proxy.url, reduced_motion="reduce")
        label = page.locator(".player output")
        assert label.inner_text() == "Step 150 of 150"
        with proxy.down():
            page.get_by_label("Scrub").fill("0")
            expect(page.get_by_text("Cost J = 6.93")).to_be_visible()
            page.get_by_label("Step forward").click()
            expect(label).to_have_text("Step 1 of 150")
            page.get_by_label("Scrub").press("End")
            for _ in range(3):
                page.get_by_label("Step back").click()
            page.get_by_role("button", name="Play").click()
            expect(label).to_have_text("Step 150 of 150")
