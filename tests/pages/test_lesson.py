import numpy as np
import pytest

import core
from core.experiments import ghost_writer
from core.models import course_weights
from pages.chapters.contents import CHAPTERS
from pages.server.painting import Touch
from pages.server.sketch import Sketch
from pages.widgets.live_network import NetworkPainter
from tests.support.lesson import belongings, figures, press, shown, words
from tests.support.pen import write

STEPS = CHAPTERS[0].steps
# The right choice, and what only its experiment shows.
ANSWERS = {
    1: ("Just as well", "As they were 89.50% Scrambled 89.50%"),
    2: ("The votes", "A test digit, 2x"),
    3: ("Higher", "α = 30 Cost J"),
    4: ("Not usually", "These ten add up to"),
    5: ("It falls", "Training accuracy: 96.46%"),
    6: ("One in the middle", "89.50% of 10,000 right"),
    7: ("No more than one-vs-all", "Network without the sigmoid"),
    8: ("Under half", "Of 10,000 shifted test digits"),
}
SECOND_ANSWERS = {
    1: ("One half on", "The sigmoid's slope, a (1 − a)"),
    2: ("Worse", "The other nine digits"),
    3: ("The first", "The first layer fails"),
    4: ("All stay alike", "one unit 24 times over"),
    5: ("More units", "50 units: high variance"),
    6: ("The ReLU", "new digits read rightly, by step"),
    7: ("Shifts with it", "Shifted by 3"),
    8: ("The last", "Alike after a shift of 3"),
}
SCRIBBLE = [[[100, 60], [300, 250], [320, 80], [90, 240], [330, 160], [80, 150], [250, 40]]]


def strokes(text):
    return [stroke.tolist() for stroke in write(text, size=150, middle=160)]


def with_drawing(visit, drawing):
    app = visit("lesson")
    belongings(app).keep_strokes(drawing)
    return app.run()


def go(app, step):
    app.button_group(key="step").set_value(step).run()
    assert not app.exception
    return app


def painted(model, drawing, dare=None, **touch):
    [frame] = NetworkPainter(model, dare=dare)(Touch(Sketch(drawing), pad_used=True, **touch))
    return frame.markup


@pytest.mark.parametrize("step", ANSWERS)
def test_an_experiment_runs_only_once_its_question_is_answered(visit, step):
    app, (right, result) = visit("lesson", step=str(step)), ANSWERS[step]
    assert f"def {STEPS[step].code[0].__name__}(" in app.code[0].value
    assert result not in shown(app)
    assert result in shown(press(app, right))
    assert "**Yes:" in shown(app)
    assert result not in shown(press(app, "Ask again"))
    wrong = next(choice for choice in STEPS[step].question.choices if choice != right)
    assert "**Not quite:" in shown(press(app, wrong))


def test_the_second_chapter_follows_the_first_with_the_visitors_digit(visit):
    app = press(go(with_drawing(visit, strokes("7")), 9), "Next: How a network learns")
    for step, (right, result) in SECOND_ANSWERS.items():
        before = shown(go(app, step))
        assert result not in before
        assert result in shown(press(app, right))
        assert "**Yes:" in shown(app)
        assert ("Your digit" in before + shown(app)) == (step not in (3, 8))  # 8 has the pad
    assert "Your digit" in shown(go(app, 9))


def test_a_scribble_is_given_no_right_answer_to_learn(visit):
    app = with_drawing(visit, SCRIBBLE)
    app.button_group(key="chapter").set_value(2).run()
    for step in (1, 2):
        assert "so a test digit stands in" in shown(go(app, step))
        assert "Your digit" not in shown(press(app, SECOND_ANSWERS[step][0]))


def test_the_answers_hold_with_the_courses_network(visit, samples):
    course_weights.keep((samples / "ex3weights.mat").read_bytes())
    assert "Network with it 93.39%" in shown(press(visit("lesson", step="7"), ANSWERS[7][0]))
    assert "**Yes:" in shown(press(visit("lesson", step="8"), ANSWERS[8][0]))
    assert "A test digit it reads 3 " in shown(visit("lesson", step="End"))


@pytest.mark.parametrize("step", ["99", "-1", "x"])
def test_a_bad_step_opens_the_start(visit, step):
    assert visit("lesson", step=step).title[0].value == STEPS[0].headline


def test_the_visitors_digit_goes_through_the_steps_and_can_be_swapped(visit):
    app = with_drawing(visit, strokes("7"))
    for step in (1, 2, 3, 5, 6, 9, 4):
        assert "Your digit" in shown(go(app, step))
    app.button_group(key="follow").set_value(5).run()
    assert "A test digit" in shown(press(app, "Another"))
    assert "Your digit it reads 7" in shown(press(app, "Yours"))


def test_a_scribble_is_never_read_as_surely_a_digit(visit):
    app = with_drawing(visit, SCRIBBLE)
    assert "doubts that this is a digit" in shown(app)
    assert "answer faint" in figures(app)
    assert "the convolutional network is unsure" in shown(go(app, 4))
    assert "it may not be a digit" in shown(go(app, 8))


def test_step_8_shows_its_example_for_a_stroke_with_no_ink(visit):
    [frame] = belongings(visit("lesson", step="8")).painters["preparation"](Touch(Sketch([[]])))
    assert frame.ghost


def test_the_example_digits_are_read_rightly_and_stop_once_the_pad_is_used():
    model = core.load_model("network")
    frames = NetworkPainter(model)(Touch())
    finished = frames[ghost_writer.MOMENTS - 1 :: ghost_writer.MOMENTS]
    for frame, digit in zip(finished, "362", strict=True):
        assert f"The network reads {digit}," in frame.markup
    assert "A network with no ink" in painted(model, [])


def test_a_challenge_is_won_only_by_a_misreading():
    model, seven = core.load_model("network"), strokes("7")
    muddled = core.Network((model.thetas[0], np.roll(model.thetas[1], 1, axis=0)))
    assert "It read your 7" in painted(model, seven, dare=7)
    assert "Both networks read 7" in painted(model, seven, dare=1)
    won = words(painted(muddled, seven, dare=7))
    assert "You fooled it! The larger, convolutional network reads 7" in won
    assert "fooled" not in painted(muddled, seven, dare=1)
    assert "fooled" not in painted(muddled, seven, dare=7, pen_down=True)


def test_one_vs_all_reads_the_last_of_several_digits_and_explains_an_output(one_vs_all):
    assert "the last of your 2 digits" in painted(one_vs_all, strokes("70"))
    assert "Output 0: z = " in painted(one_vs_all, strokes("70"), pick="1 0")
