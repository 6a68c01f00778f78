"""Open every page of a running copy: `python -m tests.support.smoke URL`."""

import sys

from streamlit_app import PAGES
from tests.support.server import chromium, settle, wait_for

if __name__ == "__main__":
    url = sys.argv[1]
    wait_for(f"{url}/_stcore/health")
    with chromium() as browser:
        page = browser.new_page()
        for name in PAGES:
            page.goto(f"{url}/{'' if name == 'lesson' else name}")
            settle(page)
            assert not page.get_by_test_id("stException").count(), name
            assert page.get_by_role("heading", level=1).count() == 1, name
        # Streamlit shows this button unless the project's settings came along.
        assert not page.get_by_role("button", name="Deploy").count()
    print("Every page opens.")
