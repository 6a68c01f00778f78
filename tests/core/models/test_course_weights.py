import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import core
from core.files.export import weights_file
from core.models import course_weights
from tests.support.server import free_port


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    """Our own network, served on loopback in place of the course's."""
    file = tmp_path / "weights.mat"
    file.write_bytes(weights_file(core.load_model("network"), ".mat"))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setattr(
            course_weights, "URL", f"http://127.0.0.1:{server.server_port}/{file.name}"
        )
        monkeypatch.setattr(course_weights, "SHA256", hashlib.sha256(file.read_bytes()).hexdigest())
        yield file
        server.shutdown()


def test_a_download_is_verified_and_kept(hosted):
    assert not course_weights.available()
    course_weights.download()
    hosted.unlink()
    assert course_weights.download() == course_weights.path()
    assert course_weights.load().sizes == (400, 25, 10)


def test_a_changed_file_is_dropped(hosted):
    hosted.write_bytes(b"something else")
    with pytest.raises(core.InputError, match="not the course's"):
        course_weights.download()
    with pytest.raises(core.InputError, match="hash differs"):
        course_weights.keep(b"something else")
    assert not course_weights.path().exists()


def test_being_offline_gets_a_clear_message(monkeypatch):
    monkeypatch.setattr(course_weights, "URL", f"http://127.0.0.1:{free_port()}/ex3weights.mat")
    with pytest.raises(core.InputError, match="offline"):
        course_weights.download()


def test_the_pinned_hash_is_the_courses(samples):
    course_weights.keep((samples / "ex3weights.mat").read_bytes())
    assert course_weights.available()
