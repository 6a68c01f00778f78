"""Starting the app. Streamlit runs in a child process, so that `core` never imports it."""

import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click
import psutil

from ..errors import InputError

APP = Path(__file__).resolve().parents[2] / "streamlit_app.py"
FIRST_PORT = 8501


def serve(port: int | None, classroom: bool) -> int:
    """Runs until it is interrupted. The other settings come from the config file beside the app."""
    host = "0.0.0.0" if classroom else "127.0.0.1"
    port = _free_port(host, [port] if port else list(range(FIRST_PORT, FIRST_PORT + 100)))
    options = [f"--server.address={host}", f"--server.port={port}"]
    if classroom:
        addresses = local_addresses()
        if not addresses:
            raise InputError("This machine is not on a network. Connect to the class's, and retry.")
        options.append(f"--browser.serverAddress={addresses[0]}")
        click.echo(
            "Give students this address: " + " or ".join(f"http://{a}:{port}" for a in addresses)
        )
    with subprocess.Popen(
        [sys.executable, "-m", "streamlit", "run", APP, *options], cwd=APP.parent
    ) as app:
        signal.signal(signal.SIGTERM, lambda *_: app.terminate())
        with suppress(KeyboardInterrupt):  # the child gets it too, and stops by itself
            return app.wait()
    return 0


def local_addresses() -> list[str]:
    """From the machine's own interfaces, asking no one. Home and school networks come first."""
    states = psutil.net_if_stats()
    addresses = [
        address.address
        for name, interface in psutil.net_if_addrs().items()
        for address in interface
        if address.family == socket.AF_INET and name in states and states[name].isup
    ]
    usable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address))


def _free_port(host: str, ports: list[int]) -> int:
    for port in ports:
        with suppress(OSError), socket.create_server((host, port)):
            return port
    raise InputError(f"Port {ports[0]} is in use or not allowed. Choose another with --port.")
