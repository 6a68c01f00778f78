import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import core
from core.files.export import weights_file
from core.models import course_weights
from tests.support.server import free_port

LONGEST_HANG = 10  # seconds; the file then arrives, so a client with no timeout fails its test


class Host(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests += 1
        if server.manner == "silent":
            server.released.wait(LONGEST_HANG)
        if server.manner == "forbidding":
            self.send_error(403)
            return
        self.send_response(200)
        self.send_header("Content-Length", len(server.content))
        self.end_headers()
        self.wfile.write(server.content[:100])
        if server.manner == "stalling":
            server.released.wait(LONGEST_HANG)
        if server.manner != "cut off":
            self.wfile.write(server.content[100:])


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def host(monkeypatch):
    """Our own network, served on loopback in place of the course's."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        server.content = weights_file(core.load_model("network"), ".mat")
        server.manner, server.requests, server.released = "willing", 0, threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(course_weights, "URL", f"http://127.0.0.1:{server.server_port}/w.mat")
        monkeypatch.setattr(course_weights, "SHA256", hashlib.sha256(server.content).hexdigest())
        yield server
        server.released.set()
        server.shutdown()


def test_a_download_is_verified_and_kept(host):
    assert not course_weights.available()
    course_weights.download()
    assert course_weights.download() == course_weights.path()
    assert course_weights.load().sizes == (400, 25, 10)
    assert host.requests == 1


def test_a_changed_file_is_dropped(host):
    host.content = b"something else"
    with pytest.raises(core.InputError, match="not the course's"):
        course_weights.download()
    with pytest.raises(core.InputError, match="hash differs"):
        course_weights.keep(b"something else")
    assert not course_weights.path().exists()


@pytest.mark.parametrize("manner", ["forbidding", "silent", "stalling", "cut off"])
def test_a_failed_download_says_so_leaves_nothing_and_can_be_retried(host, monkeypatch, manner):
    host.manner = manner
    with monkeypatch.context() as impatient:
        impatient.setattr(course_weights, "TIMEOUT_SECONDS", 0.2)
        with pytest.raises(core.InputError, match="Could not download"):
            course_weights.download()
    assert not list(course_weights.path().parent.iterdir())
    host.manner = "willing"
    course_weights.download()
    assert course_weights.available()


def test_a_refused_connection_gets_a_clear_message(monkeypatch):
    monkeypatch.setattr(course_weights, "URL", f"http://127.0.0.1:{free_port()}/ex3weights.mat")
    with pytest.raises(core.InputError, match="offline"):
        course_weights.download()


def test_the_pinned_hash_is_the_courses(samples):
    course_weights.keep((samples / "ex3weights.mat").read_bytes())
    assert course_weights.available()
