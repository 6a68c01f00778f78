from streamlit_app import PAGES
from tests.support.server import PHONE, settle

VIEWS = [f"/{name}" for name in PAGES if name != "lesson"]
VIEWS += ["/", *(f"/?step={step}" for step in range(1, 9)), "/draw?tab=Break+it"]
VIEWS += ["/draw?tab=Photo", "/network?follow=7", "/one_vs_all?view=Watch+gradient+descent"]
VIEWS += ["/network?view=Train+your+own", "/network?view=Gradient+check"]
VIEWS += [f"/compare?show={view}" for view in ("Per+digit", "Disagreements", "Examples")]
WITHOUT_RELOADING = """view => {
    history.replaceState(null, '', view);
    dispatchEvent(new PopStateEvent('popstate'));
}"""
SCROLLS_SIDEWAYS = """() =>
    [...document.querySelectorAll('[data-testid=stMain], [data-testid=stMain] *')]
    .filter(e => /auto|scroll/.test(getComputedStyle(e).overflowX))
    .filter(e => e.scrollWidth > e.clientWidth + 2)
    .map(e => e.innerText.slice(0, 60))"""


def test_every_view_fits_a_phone_and_its_pictures_have_text(visit):
    page, seen = visit("/check", **PHONE), set()
    for view in VIEWS:
        page.evaluate(WITHOUT_RELOADING, view)
        settle(page)
        seen.add(page.get_by_test_id("stMain").inner_text())
        assert not page.get_by_test_id("stException").count(), view
        assert page.evaluate(SCROLLS_SIDEWAYS) == [], view
        assert not page.locator('[data-testid=stMain] img:is(:not([alt]), [alt=""])').count(), view
    assert len(seen) == len(VIEWS)
