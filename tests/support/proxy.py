"""A loopback proxy whose connections can be dropped, as a sleeping phone's are."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, url):
        self.lead_to(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._is_up = [], True
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._shut(self._listener, *self._sockets)

    def lead_to(self, url):
        self._port = urlsplit(url).port

    @contextmanager
    def down(self):
        self._is_up = False
        self._shut(*self._sockets)
        yield
        self._is_up = True

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self._is_up:
                    self._shut(near)
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                sink.sendall(data)
        self._shut(source, sink)

    @staticmethod
    def _shut(*sockets):
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
