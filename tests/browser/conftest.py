import pytest

from tests.support.server import QUICK_CHROMIUM, chromium, serving, settle


@pytest.fixture(scope="package")
def browser():
    if not QUICK_CHROMIUM:
        pytest.skip("Chromium is not on PATH, and DIGIT_LAB_CHROMIUM does not name it")
    with chromium(QUICK_CHROMIUM) as browser:
        from playwright.sync_api import expect

        expect.set_options(timeout=20_000)
        yield browser


@pytest.fixture(scope="package")
def server(browser):
    with serving() as server:
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def visit(browser, server):
    """Each visit is a separate browser. A request to another host, which is blocked, fails."""
    contexts, outside = [], []

    def note(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            outside.append(request.url)

    def visit(path, width=1280, url=server.url, **settings):
        contexts.append(browser.new_context(viewport={"width": width, "height": 720}, **settings))
        contexts[-1].on("request", note)
        page = contexts[-1].new_page()
        page.goto(url + path)
        settle(page)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not outside
