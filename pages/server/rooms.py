"""Every class on this server, in memory, and the limits on them. Plain Python."""

import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable

import core

from .room import Room

MAX_ROOMS = 30
MAX_HOURS = 12
UNUSED_MINUTES = 30  # a full server takes back a room that no one has joined in this long
WRONG_GUESSES = 30  # a minute, from one address: a class's typing slips, but no use to a search
REMEMBERED = 1_000  # ended codes, and wrong guesses
LETTERS = "ACDEFHJKMNPQRTUVWXY3479"  # none that could be mistaken for another
CODE_LENGTH = 6

ENDED = "This class has ended."
UNKNOWN = "No class has that code. Check it, or ask your teacher for the link."


class Rooms:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.RLock()
        self._by_code: dict[str, Room] = {}
        self._ended: deque[str] = deque(maxlen=REMEMBERED)
        self._wrong: deque[tuple[float, str]] = deque(maxlen=REMEMBERED)

    def start(self, teacher: str) -> Room:
        """A teacher who has a room gets that one."""
        with self._lock:
            rooms = list(self._by_code.values())
            if own := next((room for room in rooms if room.teacher == teacher), None):
                return own
            if len(rooms) >= MAX_ROOMS:
                self._erase(self._unused(rooms))
            code = _new_code()
            while code in self._by_code or code in self._ended:
                code = _new_code()
            self._by_code[code] = Room(code, teacher, self._clock())
            return self._by_code[code]

    def find(self, typed: str, address: str) -> Room:
        """By its code, in either case and with any spaces."""
        code = _tidy(typed).upper()
        with self._lock:
            if code in self._ended:
                raise core.InputError(ENDED)
            return self._guess(self._by_code.get(code), address, UNKNOWN)

    def recover(self, typed: str, teacher: str, address: str) -> Room:
        key = _tidy(typed).lower().encode()
        with self._lock:
            rooms = self._by_code.values()
            found = (
                each for each in rooms if secrets.compare_digest(each.private_key.encode(), key)
            )
            room = self._guess(next(found, None), address, "No class has that private key.")
        room.hand_over(teacher)
        return room

    def end(self, room: Room, who: str) -> None:
        with self._lock:
            if who == room.teacher and not room.has_ended:
                self._erase(room)

    def sweep(self) -> None:
        with self._lock:
            for room in list(self._by_code.values()):
                if self._clock() - room.started > MAX_HOURS * 3600:
                    self._erase(room)

    def _guess(self, room: Room | None, address: str, refusal: str) -> Room:
        """Past the limit a right guess is refused too, or the guessing could go on."""
        now = self._clock()
        if sum(now - at < 60 and by == address for at, by in self._wrong) >= WRONG_GUESSES:
            raise core.InputError("Too many wrong codes have come from here. Try in a minute.")
        if not room:
            self._wrong.append((now, address))
            raise core.InputError(refusal)
        return room

    def _unused(self, rooms: list[Room]) -> Room:
        for room in rooms:
            if not room.students and self._clock() - room.started > UNUSED_MINUTES * 60:
                return room
        raise core.InputError(
            f"This server already has {MAX_ROOMS} classes. Try later, or run your own copy."
        )

    def _erase(self, room: Room) -> None:
        del self._by_code[room.code]
        self._ended.append(room.code)
        room.erase()


def _new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))


def _tidy(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed[:100])


ROOMS = Rooms()
