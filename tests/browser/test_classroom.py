"""A whole class: a teacher, two phones and a stranger."""

import re

from playwright.sync_api import expect

import core
from tests.support.pen import write
from tests.support.proxy import Proxy
from tests.support.server import PHONE, draw, go, settle, unfold


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def send_what_is_asked(phone):
    heading = phone.get_by_role("heading", name="Write the digit")
    digit = heading.inner_text().strip()[-1]
    settle(phone)
    draw(phone, write(digit, size=200, left=130, middle=160), touch=True)
    press(phone, "Send")
    expect(heading).not_to_have_text(f"Write the digit {digit}")
    return int(digit)


def test_a_whole_class(visit, server):
    teacher, stranger = visit("/classroom"), visit("/?step=1")
    asked_for_news = []
    stranger.on("request", lambda request: asked_for_news.append("class-news" in request.url))
    press(teacher, "Start a class")
    sees(teacher, "serves this machine only")
    link = teacher.get_by_text(re.compile(r"/\?room=")).inner_text().removeprefix(server.url)
    with Proxy(server.url) as proxy:
        ann = visit(link, url=proxy.url, **PHONE)
        press(teacher, "Teach the lesson")
        press(teacher, "Next: The data")
        sees(ann, "A picture is 400 numbers")
        bob = visit(link, **PHONE)
        sees(bob, "A picture is 400 numbers")

        press(ann, "Much worse")
        press(bob, "Much worse")
        sees(teacher, "2 of 2")
        ann.reload()
        sees(ann, "Your vote is in")
        press(ann, "Just as well")
        settle(ann)
        sees(teacher, "2 of 2")
        expect(ann.get_by_text("Trained again")).to_have_count(0)
        press(teacher, "Reveal")
        expect(teacher.locator(".votes b")).to_have_text(["1", "1"])
        sees(ann, "Yes: just as well")
        sees(bob, "Not quite")
        expect(stranger.get_by_text("Trained again")).to_have_count(0)

        press(bob, "Back")
        sees(bob, "Back to the class")
        with proxy.down():
            press(teacher, "Next:")
            sees(teacher, "A score is a sum of votes")
        sees(ann, "A score is a sum of votes")
        sees(bob, "Watch it being read")
        press(bob, "Back to the class")
        sees(bob, "A score is a sum of votes")

        go(teacher, "Class")
        press(teacher, "Close to newcomers")
        teacher.get_by_role("radio", name="Handwriting").click()
        press(teacher, "Ask for digits")
        written = [send_what_is_asked(phone) for phone in (ann, bob, ann)]
        sees(teacher, "Digits: 3. Senders: 2.")
        press(teacher, "Retrain")
        sees(teacher, "On 3 digits, in 2 rounds")
        teacher.locator(".st-key-figure_wall [data-pick]").last.click()
        press(teacher, "Remove this drawing")
        sees(teacher, "Digits: 2.")
        assert not any(asked_for_news)
        stranger.goto(server.url + link)
        sees(stranger, "closed this class to newcomers")

        press(teacher, "Private key")
        teacher.get_by_text("Show the key").click()
        key = teacher.get_by_test_id("stPopoverBody").locator("pre").inner_text()
        teacher.close()
        teacher = visit("/classroom?part=End")
        unfold(teacher, "Get a class back")
        teacher.get_by_label("Its private key").fill(key)
        press(teacher, "Take control")
        with teacher.expect_download() as download:
            press(teacher, "The 2 digits")
        assert core.read_digits(download.value.path()).y.tolist() == written[:2]
        press(teacher, "End and erase")
        sees(ann, "This class has ended")
        sees(ann, "Next:")
