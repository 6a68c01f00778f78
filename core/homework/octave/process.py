"""One Octave process, which makes a solution's calls one at a time and within limits."""

import os
import shutil
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io

from ..allowance import WATCH_EVERY, is_over_memory

ANSWERED = b"digit-lab: answered"
HOW_TO_GET = (
    "Octave code is checked by Octave, and octave-cli is not on the PATH. Get it from octave.org, "
    "or with `sudo apt install octave` or `brew install octave`."
)


class Ended(Exception):
    """The process is gone. The next call starts another."""


class OutOfTime(Ended):
    pass


class OutOfMemory(Ended):
    pass


@dataclass
class OctaveError(Exception):
    message: str
    identifier: str
    stack: list[tuple[Path, int]]  # innermost first


def installed() -> str | None:
    return shutil.which("octave-cli")


class Octave:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self._process: subprocess.Popen[bytes] | None = None
        self._calls = 0
        self.version = 0  # the major one, known once a call is answered

    def call(
        self, folder: Path, name: str, inputs: Sequence[Any], output: int, seconds: float
    ) -> Any:
        """One output, counted from 1: a matrix, or the name of its class if it is not numbers."""
        self._calls += 1
        cells = np.empty(len(inputs), object)
        for index, value in enumerate(inputs):
            cells[index] = value if isinstance(value, str) else np.asarray(value, float)
        request = {"folder": str(folder), "name": name, "inputs": cells, "output": float(output)}
        request["seed"] = float(self._calls)
        scipy.io.savemat(self.scratch / "request.mat", request, oned_as="column")
        self._wait_for_answer(seconds)
        reply = scipy.io.loadmat(self.scratch / "reply.mat")
        self.version = int("".join(reply["version"]).split(".")[0])
        if "message" in reply:
            places = zip(reply["files"].flat, reply["lines"].flat, strict=True)
            stack = [(Path("".join(file)), int(line)) for file, line in places]
            raise OctaveError("".join(reply["message"]), "".join(reply["identifier"]), stack)
        return reply["value"] if "value" in reply else "".join(reply["kind"])

    def has_own(self, name: str, seconds: float) -> bool:
        return bool(self.call(self.scratch, "exist", [name], 1, seconds).any())

    def close(self) -> None:
        if self._process:
            with suppress(BrokenPipeError), self._process:
                self._process.kill()
            self._process = None

    def _wait_for_answer(self, seconds: float) -> None:
        process = self._process = self._process or self._start()
        listener = _Listener(process)
        listener.start()
        try:
            _watch(process, listener, time.monotonic() + seconds)
        except BaseException:
            process.kill()
            listener.join(1)
            self.close()
            raise

    def _start(self) -> subprocess.Popen[bytes]:
        shutil.copy(Path(__file__).with_name("digit_lab_serve.m"), self.scratch)
        environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "DIGIT_LAB": str(self.scratch)}
        environment.pop("OCTAVE_PATH", None)
        options = ["--norc", "--no-history", "--no-window-system", "--quiet"]
        return subprocess.Popen(
            [str(installed()), *options, "--eval", "digit_lab_serve(getenv('DIGIT_LAB'))"],
            cwd=self.scratch,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )


class _Listener(threading.Thread):
    """Asks for a call, and ends when it is answered or Octave is gone."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        super().__init__(daemon=True)
        self.process, self.answered = process, False

    def run(self) -> None:
        assert self.process.stdin and self.process.stderr
        with suppress(OSError):
            self.process.stdin.write(b".")
            self.process.stdin.flush()
            while not self.answered and (line := self.process.stderr.readline(2**16)):
                self.answered = line.strip() == ANSWERED


def _watch(process: subprocess.Popen[bytes], listener: _Listener, deadline: float) -> None:
    while listener.is_alive():
        if time.monotonic() > deadline:
            raise OutOfTime
        if is_over_memory(process.pid):
            raise OutOfMemory
        listener.join(WATCH_EVERY)
    if not listener.answered:
        raise Ended
