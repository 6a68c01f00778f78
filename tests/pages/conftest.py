import pytest
from streamlit.testing.v1 import AppTest

from tests.support.server import ROOT


@pytest.fixture
def visit():
    def visit(name, **link):
        app = AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=120)
        if name != "lesson":
            app.run().switch_page(f"pages/{name}.py")
        app.query_params.update(link)
        app.run()
        assert not app.exception
        return app

    return visit
