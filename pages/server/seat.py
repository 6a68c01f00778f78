"""One visitor's place in a class."""

from dataclasses import dataclass, field
from typing import Any

from .jobs import Job
from .room import Drawing, Room, Student
from .sketch import Strokes


@dataclass(eq=False)
class Seat:
    room: Room
    who: str
    is_following: bool = True
    draft: Strokes = field(default_factory=list)  # not yet sent
    retraining: tuple[tuple[Drawing, ...], Job[Any]] | None = None  # the teacher's, and on what

    @property
    def is_teacher(self) -> bool:
        return self.room.teacher == self.who

    @property
    def student(self) -> Student | None:
        return self.room.students.get(self.who)

    @property
    def is_asked_to_write(self) -> bool:
        return self.room.is_collecting and self.is_following and self.student is not None

    def wander_off(self) -> None:
        self.is_following = False
