import os
from pathlib import Path

import pytest
from hypothesis import settings
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

import core
from pages.server import startup
from tests.support.server import ROOT

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")
collect_ignore = ["solutions"]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DIGIT_LAB_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def samples():
    if not os.environ.get("DIGIT_LAB_SAMPLES"):
        pytest.skip("DIGIT_LAB_SAMPLES does not name the folder of other people's sample files")
    return Path(os.environ["DIGIT_LAB_SAMPLES"])


@pytest.fixture(scope="session")
def course():
    return core.load_digits()


@pytest.fixture(scope="session")
def unseen():
    return core.load_digits("test")


@pytest.fixture(scope="session")
def one_vs_all(course):
    return core.train_one_vs_all(course.X, course.y).model


@pytest.fixture
def visit(monkeypatch):
    monkeypatch.setattr(startup, "warm_up", lambda _: None)
    # As under st.App, a page runs only through streamlit_app.py.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)

    def visit(name, **link):
        app = AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=120)
        if name != "lesson":
            app.run().switch_page(f"pages/{name}.py")
        app.query_params.update(link)
        app.run()
        assert not app.exception
        return app

    return visit


def pytest_configure():
    """For the workers and whatever they start: they fill the cores, and idle BLAS threads spin."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_sessionfinish(session):
    """CI has everything that the tests need, so there a skip is a failure."""
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("DIGIT_LAB_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
