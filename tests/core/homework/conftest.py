import pytest

from .solutions import check_here


@pytest.fixture
def check(tmp_path):
    def check(code, name="ex3.py", **settings):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(code if isinstance(code, bytes) else code.encode())
        return check_here(tmp_path, **settings)

    return check
