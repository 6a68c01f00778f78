"""A class's rules, without Streamlit."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import core
from pages.server import room as limits
from pages.server import rooms
from tests.support.server import ROOT

INK = np.zeros((28, 28), np.uint8)


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def server(clock):
    return rooms.Rooms(lambda: clock.now)


@pytest.fixture
def room(server):
    room = server.start("teacher")
    for student in ("ann", "bob"):
        room.join(student)
    return room


def send(room, who):
    room.send(who, room.students[who].digit_to_write, INK)


def test_the_rules_need_no_streamlit():
    code = "import sys, pages.server.rooms; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_one_vote_each_which_can_change_until_it_is_revealed(room):
    for who, choice in [
        ("ann", "a"),
        ("ann", "b"),
        ("bob", "b"),
        ("stranger", "a"),
        ("teacher", "a"),
    ]:
        room.vote(who, "q", choice)
    room.reveal("teacher", "q")
    room.vote("bob", "q", "a")
    assert room.tally("q") == {"b": 2}


@pytest.mark.parametrize("who", ["ann", "stranger", "other teacher"])
def test_only_the_teacher_controls_the_room(server, room, who):
    server.start("other teacher")
    room.collect("teacher", True)
    send(room, "ann")
    room.reveal("teacher", "asked")
    news = room.news_for("teacher")
    room.move(who, (2, 3))
    room.reveal(who, "q")
    room.ask_again(who, "asked")
    room.collect(who, False)
    room.admit_newcomers(who, False)
    room.remove_drawing(who, room.drawings[0].number)
    room.remove_sender(who, 1)
    server.end(room, who)
    assert room.news_for("teacher") == news
    assert (room.place, room.revealed, len(room.drawings)) == ((1, 0), {"asked"}, 1)


def test_a_vote_is_news_for_the_teacher_alone(room):
    before = room.news_for("teacher"), room.news_for("bob")
    room.vote("ann", "q", "a")
    assert room.news_for("teacher") > before[0]
    assert room.news_for("bob") == before[1]


def test_a_closed_room_lets_its_own_back_in_and_counts_them_once(room):
    room.admit_newcomers("teacher", False)
    room.join("ann")
    with pytest.raises(core.InputError, match="closed"):
        room.join("late")
    assert len(room.students) == 2


def test_drawings_are_taken_only_when_asked_for_once_each_and_ten_at_most(room):
    send(room, "ann")
    assert not room.drawings
    room.collect("teacher", True)
    first = room.students["ann"].digit_to_write
    for _ in range(2):
        room.send("ann", first, INK)
    assert len(room.drawings) == 1
    for _ in range(20):
        send(room, "ann")
    assert sorted(each.digit for each in room.drawings) == list(range(10))


def test_a_removed_sender_can_send_no_more(room):
    room.collect("teacher", True)
    for who in ("ann", "bob", "ann"):
        send(room, who)
    room.remove_sender("teacher", room.students["ann"].number)
    send(room, "ann")
    assert [each.sender for each in room.drawings] == [room.students["bob"].number]


def test_the_private_key_moves_control_and_the_code_does_not(server, room):
    with pytest.raises(core.InputError):
        server.recover(room.code, "ann", "here")
    assert server.recover(f" {room.private_key.upper()} ", "new tab", "here") is room
    room.move("teacher", (1, 5))
    room.move("new tab", (1, 2))
    assert room.place == (1, 2)


def test_ending_erases_it_and_its_code_says_so(server, room):
    room.vote("ann", "q", "a")
    server.end(room, "teacher")
    assert not room.students and not room.tally("q")
    with pytest.raises(core.InputError, match="has ended"):
        server.find(room.code, "here")


def test_guessing_codes_is_cut_off_for_a_minute_and_only_for_the_guesser(server, room, clock):
    for _ in range(rooms.WRONG_GUESSES):
        with pytest.raises(core.InputError, match="No class"):
            server.find("NOPE", "guesser")
    with pytest.raises(core.InputError, match="Too many"):
        server.find(room.code, "guesser")
    assert server.find(room.code.lower(), "someone else") is room
    clock.now += 61
    assert server.find(room.code, "guesser") is room


def test_the_limits_on_size_number_and_age(server, room, clock):
    with pytest.raises(core.InputError, match="full"):
        for student in range(limits.MAX_STUDENTS):
            room.join(str(student))
    with pytest.raises(core.InputError, match="already has"):
        for teacher in range(rooms.MAX_ROOMS):
            server.start(str(teacher))
    clock.now += 3600
    server.start("takes an unused room's place")
    assert not room.has_ended
    clock.now += rooms.MAX_HOURS * 3600
    server.sweep()
    assert room.has_ended
