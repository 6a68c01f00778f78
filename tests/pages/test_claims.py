"""What the lesson and the teaching guide say, against what their links show."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

import core
from core.experiments.distortions import Distortion
from core.one_vs_all import LAMBDA_STOPS
from pages.server.entry import Entry
from pages.server.painting import Touch
from pages.server.sketch import Sketch
from tests.support.lesson import belongings, figures, press, shown, words
from tests.support.pen import write
from tests.support.server import ROOT

GUIDE = (ROOT / "docs/teaching.md").read_text("utf-8")


@pytest.fixture
def follow(visit):
    def follow(words):
        address = urlsplit(re.search(rf"\[{re.escape(words)}\]\((.*?)\)", GUIDE)[1])
        return visit(address.path.strip("/") or "lesson", **dict(parse_qsl(address.query)))

    return follow


def marks(app):
    """Of one-vs-all, the network and the convolutional network."""
    return "".join(re.findall("[✓✗]", shown(app)))


def number(pattern, app):
    return float(re.search(pattern.replace("#", r"(\d+\.?\d*)"), shown(app))[1])


def test_the_plans_answers_are_the_ones_that_the_experiments_bear_out(follow):
    plan = re.findall(r"\| \[(\d\. .*?)\]\(.*?\) \| .*? \| (.*?) \|", GUIDE)
    assert len(plan) == 16
    for name, answer in plan:
        app = press(follow(name), answer)
        assert "**Yes:" in shown(app)
        assert name.replace(".", " of 8:") in shown(app)


def test_asking_about_the_wrong_digit_is_expensive(follow):
    app = follow("2. The sigmoid and the cost")
    assert number("Cost: # if it is a 3", app) < 0.1
    app.button_group(key="ask").set_value(1).run()
    assert number("Cost: # if it is a 1", app) > 5


def test_longer_steps_end_higher_and_400_pixels_learn(follow):
    assert number("Cost J = #", follow("α = 30")) > number("Cost J = #", follow("α = 0.1"))
    assert number("#% of 1,000 new digits right", follow("400 pixels")) > 85


def test_the_ten_scores_are_not_shares(follow):
    total = re.search(r"scores that add up to ([\d.]+)", GUIDE)[1]
    app = press(follow("this 8"), "Always")
    assert f"These ten add up to {total}" in shown(app)
    assert "this is an 8" in shown(app)


def test_one_classifier_says_yes_to_the_0_and_none_to_the_8(follow):
    app = press(follow("4. One-vs-all"), "Always")
    for digit, yeses in ((0, 1), (8, 0)):
        app.button_group(key="follow").set_value(digit).run()
        scores = [float(score) for score in re.findall(r"\d: (\d\.\d\d)", shown(app))]
        assert (len(scores), sum(score > 0.5 for score in scores)) == (10, yeses)


def test_the_unseen_sheet_has_more_orange(follow):
    trained, unseen, *_ = figures(follow("6. Unseen digits")).split("</figure>")
    assert trained.count('class="wrong"') < unseen.count('class="wrong"')


@pytest.mark.parametrize("digit", ["3", "8"])
def test_step_7_shows_digits_that_the_network_reads(visit, digit):
    assert f"The network reads {digit}," in figures(visit("lesson", step="7", follow=digit))


def test_a_small_drawing_in_a_corner_is_read_the_same(follow):
    painter = belongings(follow("8. Your own handwriting")).painters["preparation"]
    [frame] = painter(
        Touch(Sketch([each.tolist() for each in write("7", size=60, left=5, middle=40)]))
    )
    assert "Our network 7 Convolutional 7" in words(frame.markup)


def test_the_shift_is_measured_on_every_test_digit(visit, unseen):
    app = press(visit("lesson", step="8"), "Under half")
    shifted = core.load_model("network").predict(Distortion(right=3).apply(unseen.shades))
    assert f"It reads {(shifted == unseen.y).mean():.1%}" in shown(app)


def test_transposed_digits_are_lost_on_every_model(follow):
    assert marks(follow("Transposed digits")) == "✗✗✗"


def test_an_inverted_digit_gets_a_sure_wrong_answer_from_the_network(follow):
    app = follow("Inverted digits")
    assert marks(app)[1] == "✗"
    assert float(re.findall(r"score (\d\.\d\d)", shown(app))[1]) > 0.9


def test_a_shift_breaks_all_but_the_convolutional_network(follow):
    assert marks(follow("Break it")) == "✗✗✓"


def test_the_smallest_lambda_trains_best_and_tests_badly(follow):
    assert [metric.value for metric in follow("λ = 0.001").metric] == ["98.28%", "87.26%"]


def test_the_courses_solver_stops_early_near_95_percent(follow):
    app = follow("The course's solver")
    assert float(app.metric[0].value.strip("%")) == pytest.approx(95, abs=0.6)
    assert "Did not converge" in shown(app)


def test_the_data_page_shows_the_averages(follow):
    assert "average" in words(figures(follow("the averages"))).lower()


def test_the_stop_that_tests_best_is_not_the_one_recommended(follow):
    app, tested = follow("One-vs-all"), {}
    assert "the best value is **λ = 1**" in shown(app)
    for stop in LAMBDA_STOPS:
        app.select_slider(key="lambda").set_value(stop).run()
        tested[stop] = float(app.metric[1].value.strip("%"))
    assert max(tested, key=tested.get) == 3
    assert f"differ by {tested[3] - tested[1]:.2f} points" in GUIDE


def test_compare_gives_the_exercises_interval_and_counts(follow):
    page = shown(follow("Compare"))
    low, high = map(float, re.search(r"intervals: ([\d.]+)% to ([\d.]+)%", page).groups())
    assert (high - low) / 2 == pytest.approx(0.6, abs=0.051)
    for count in ("4,010", "10,285", "80,600"):
        assert count in page
        assert count in GUIDE


def test_a_network_overfits_100_examples(follow):
    training = belongings(press(follow("Train a network on 100 examples"), "Train")).training
    training.job.future.result(60)
    trained, validation = (curve[-1] for curve in training.curves.values())
    assert trained > 0.95
    assert validation < 0.8


def test_one_long_step_costs_the_other_digits_over_ten_points(follow):
    app = press(follow("Two long steps on one 7"), "Worse")
    assert number("They go from #%", app) - number("% to #%, because", app) > 10


@pytest.mark.parametrize(
    ("link", "second"),
    [("Plant “sigmoid twice”", "passes"), ("plant “bias penalised”", "fails")],
)
def test_the_guides_bugs_fail_where_it_says(follow, link, second):
    app, bug = press(follow(link), "The first"), re.search("“(.*)”", link)[1]
    page = shown(app.button_group(key="bug").set_value(bug).run())
    assert "The first layer fails" in page
    assert f"The second layer {second}" in page


def test_from_zero_the_network_reads_under_half(follow):
    app = press(follow("From zero"), "All stay alike")
    assert number("reads #% of the test digits", app) < 50


def test_more_data_helps_the_small_network_little_and_more_units_the_large_one(follow):
    page = shown(press(follow("The small network"), "More units"))
    small, large = (
        [float(error) for error in found]
        for found in re.findall(r"As it is (\S+)% More data (\S+)% More units (\S+)%", page)
    )
    assert small[0] - small[1] < (small[0] - small[2]) / 2
    assert abs(large[0] - large[2]) < 1 < large[0] - large[1]


def test_softmax_adds_up_to_one_and_keeps_the_winner(follow):
    app = follow("this 8's scores")
    sigmoids, softmax = re.findall(r"they add up to ([\d.]+)", shown(app))
    assert sigmoids != softmax == "1.00"
    assert len(set(re.findall(r'<rect[^>]* y="([\d.]+)"[^>]*"for eased"', figures(app)))) == 1


def test_a_shift_changes_the_first_maps_and_spares_the_last_layer(follow):
    app = press(follow("After a shift"), "The last")
    assert number("Layer 1 #(?= Layer 2)", app) < 0.2
    assert number("Layer 4 #(?= Alike)", app) > 0.7


def test_the_first_layer_has_32_filters_of_25_weights(follow):
    assert "of 32 maps" in shown(follow("the first layer"))
    assert "the same 25 weights" in shown(follow("7. Filters"))


def test_a_drawing_is_marked_only_against_what_its_writer_says(visit):
    app = visit("draw", tab="Break it")
    belongings(app).keep_strokes([line.tolist() for line in write("3")])
    assert not marks(app.run())
    app.pills[-1].set_value(8).run()
    assert marks(app) == "✗✗✗"


def test_compare_owns_up_to_a_model_that_was_trained_on_test_digits(visit, one_vs_all):
    app = visit("compare")
    assert "Not a fair test" not in shown(app)
    belongings(app).keep(Entry("fitted", "Yours", one_vs_all, "", has_seen={"test": 2_000}))
    assert "Not a fair test: “Yours” was trained on 2,000 of" in shown(app.run())
