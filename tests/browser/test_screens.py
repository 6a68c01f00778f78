from streamlit_app import PAGES
from tests.support.server import settle

VIEWS = [f"/{name}" for name in PAGES if name != "lesson"]
VIEWS += ["/", *(f"/?step={step}" for step in range(1, 9)), "/draw?tab=Break+it"]
VIEWS += ["/draw?tab=Photo", "/network?follow=7", "/one_vs_all?view=Watch+gradient+descent"]
VIEWS += ["/network?view=Train+your+own", "/network?view=Gradient+check"]
VIEWS += [f"/compare?show={view}" for view in ("Per+digit", "Disagreements", "Examples")]
SCROLLS_SIDEWAYS = """() =>
    [...document.querySelectorAll('[data-testid=stMain], [data-testid=stMain] *')]
    .filter(e => /auto|scroll/.test(getComputedStyle(e).overflowX))
    .filter(e => e.scrollWidth > e.clientWidth + 2)
    .map(e => e.innerText.slice(0, 60))"""


def test_every_view_fits_a_phone_and_its_pictures_have_text(visit, server):
    page = visit("/check", 360, has_touch=True, is_mobile=True)
    for view in VIEWS:
        page.goto(server.url + view)
        settle(page)
        assert not page.get_by_test_id("stException").count(), view
        assert page.evaluate(SCROLLS_SIDEWAYS) == [], view
        assert not page.locator('[data-testid=stMain] img:is(:not([alt]), [alt=""])').count(), view
