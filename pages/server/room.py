"""The rules of one class. Plain Python: people are known only by their tabs' keys."""

import secrets
import threading
from collections import Counter
from dataclasses import dataclass, field

import core
from core.arrays import DIGITS, Array

MAX_STUDENTS = 200
MAX_DRAWINGS_EACH = 10  # one of each digit

Place = tuple[int, int]  # the chapter, from 1, and the step, from the opening's 0


@dataclass(eq=False)
class Student:
    number: int  # in order of joining
    sent: int = 0
    is_barred: bool = False  # from sending, once the teacher has removed all of theirs

    @property
    def digit_to_write(self) -> int | None:
        """Neighbours start on different digits, so that a class covers all ten at once."""
        if self.is_barred or self.sent >= MAX_DRAWINGS_EACH:
            return None
        return (self.number + 3 * self.sent) % DIGITS


@dataclass(frozen=True, eq=False)
class Drawing:
    number: int
    sender: int
    digit: int
    picture: Array  # (28, 28) bytes


@dataclass(eq=False)
class Room:
    """Each change names who asks for it, and does nothing for someone who may not make it."""

    code: str
    teacher: str
    started: float
    private_key: str = field(default_factory=lambda: secrets.token_hex(12))
    students: dict[str, Student] = field(default_factory=dict)
    is_open: bool = True
    has_ended: bool = False
    place: Place = (1, 0)
    is_collecting: bool = False
    drawings: tuple[Drawing, ...] = ()
    revealed: set[str] = field(default_factory=set)
    _votes: dict[str, dict[int, str]] = field(default_factory=dict)  # by question and student
    _changes: int = 0
    _announcements: int = 0  # the changes that students' screens must show
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def news_for(self, who: str) -> int:
        """A number that grows whenever this person's screen is out of date."""
        return self._changes if who == self.teacher else self._announcements

    def join(self, who: str) -> None:
        with self._lock:
            if who == self.teacher or who in self.students:
                return
            if not self.is_open:
                raise core.InputError("The teacher has closed this class to newcomers.")
            if len(self.students) >= MAX_STUDENTS:
                raise core.InputError(f"This class is full, at {MAX_STUDENTS} students.")
            self.students[who] = Student(len(self.students) + 1)
            self._changed()

    def vote(self, who: str, question: str, choice: str) -> None:
        with self._lock:
            if who in self.students and question not in self.revealed:
                self._votes.setdefault(question, {})[self.students[who].number] = choice
                self._changed()

    def vote_of(self, who: str, question: str) -> str | None:
        student = self.students.get(who)
        return self._votes.get(question, {}).get(student.number) if student else None

    def tally(self, question: str) -> Counter[str]:
        with self._lock:
            return Counter(self._votes.get(question, {}).values())

    def send(self, who: str, digit: int, picture: Array) -> None:
        """`digit` is the one that they were asked for, so a repeated press counts once."""
        with self._lock:
            student = self.students.get(who)
            asked = student.digit_to_write if student and self.is_collecting else None
            if student and asked is not None and digit == asked:
                student.sent += 1
                self.drawings += (Drawing(self._changes, student.number, digit, picture),)
                self._changed()

    def move(self, who: str, place: Place) -> None:
        with self._lock:
            if who == self.teacher and (place != self.place or self.is_collecting):
                self.place, self.is_collecting = place, False
                self._changed(announce=True)

    def reveal(self, who: str, question: str) -> None:
        with self._lock:
            if who == self.teacher:
                self.revealed.add(question)
                self._changed(announce=True)

    def ask_again(self, who: str, question: str) -> None:
        with self._lock:
            if who == self.teacher:
                self.revealed.discard(question)
                self._votes.pop(question, None)
                self._changed(announce=True)

    def collect(self, who: str, is_collecting: bool) -> None:
        with self._lock:
            if who == self.teacher:
                self.is_collecting = is_collecting
                self._changed(announce=True)

    def admit_newcomers(self, who: str, is_open: bool) -> None:
        with self._lock:
            if who == self.teacher:
                self.is_open = is_open
                self._changed()

    def remove_drawing(self, who: str, number: int) -> None:
        with self._lock:
            if who == self.teacher:
                self.drawings = tuple(each for each in self.drawings if each.number != number)
                self._changed()

    def remove_sender(self, who: str, sender: int) -> None:
        with self._lock:
            if who == self.teacher:
                self.drawings = tuple(each for each in self.drawings if each.sender != sender)
                for student in self.students.values():
                    student.is_barred |= student.number == sender
                self._changed(announce=True)

    def hand_over(self, who: str) -> None:
        """For someone who has shown the private key. The old tab loses control."""
        with self._lock:
            self.teacher = who
            self._changed(announce=True)

    def erase(self) -> None:
        with self._lock:
            self.has_ended, self.teacher, self.drawings = True, "", ()
            self.students, self._votes = {}, {}
            self._changed(announce=True)

    def _changed(self, announce: bool = False) -> None:
        self._changes += 1
        if announce:
            self._announcements = self._changes
