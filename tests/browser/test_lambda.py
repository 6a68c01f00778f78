from playwright.sync_api import expect

from tests.support.server import settle


def test_a_typed_lambda_is_on_the_slider_and_survives_back_and_reload(visit):
    page = visit("/one_vs_all?lambda=10")
    box, thumb = page.get_by_label("Or any other"), page.get_by_test_id("stSliderThumbValue")
    box.fill("0,5")
    box.press("Enter")
    expect(thumb).to_have_text(["0.5"])
    settle(page)
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("λ = 1. Converged")).to_be_visible()
    expect(box).to_have_value("")
    settle(page)
    page.reload()
    expect(thumb).to_have_text(["1"])
    page.go_back()
    expect(thumb).to_have_text(["0.5"])
    expect(page.get_by_text("λ = 0.5. Converged")).to_be_visible()
