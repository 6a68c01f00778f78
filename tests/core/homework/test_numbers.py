from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

import core
from core.homework.numbers import QUESTIONS, Verdict, diagnose
from core.homework.pasted import read_numbers
from core.homework.reference import cases
from core.homework.reference.cases import Case, Part
from core.homework.reference.mistakes import MISTAKES, Figure
from core.logistic import cost_and_gradient

GRADIENT = np.array([0.14656137, -0.54855841, 0.72472227, 1.39800296])
EXERCISE_3 = """Cost: 3.734819
Expected cost: 2.534819
Gradients:
 -1.053439\n -0.548558\n 0.724722\n 1.398003
Expected gradients:
 0.146561\n -0.548558\n 0.724722\n 1.398003"""


@pytest.mark.parametrize(
    ("question", "typed", "cause"),
    [
        (Part.COST, "J = 3.7348", "bias is penalised"),
        (Part.COST, "0,734819", "penalty is missing"),
        (Part.COST, "np.float64(4.334819)", "lacks its half"),
        (Part.COST, "array([[2.234819]])", "skips two"),
        (Part.COST, "1.334819", "not squared"),
        (Part.COST, "1.934819", "squares the sum"),
        (Part.COST, "4.5735e+01", "multiplied by m"),
        (Part.COST, "5.474097", "broadcast"),
        (Part.COST, "2.119128", "base 10"),
        (Part.COST, "2.754819", "sign is flipped"),
        (Part.COST, "3.085728", "only once"),
        (Part.COST, "NaN", "logarithm"),
        (Part.GRADIENT, "[-1.053439 -0.548558 0.724722 1.398003]", "bias is penalised"),
        (Figure.ONE_VS_ALL_ACCURACY, "0.9492", "stopped early"),
        (Figure.ONE_VS_ALL_ACCURACY, "10%", "(m, 1) labels"),
        (Figure.NETWORK_ACCURACY, "97.6", "left out"),
        (Figure.NETWORK_ACCURACY, "0.12", "off by one"),
        (Figure.NETWORK_COST, "10.441460", "shifted"),
        (Figure.NETWORK_COST, "1438.145", "not divided by m"),
        (Figure.NETWORK_COST, "(w/ lambda = 3.000000): 0.578205", "bias is penalised"),
        (Figure.NETWORK_COST, "0.287629\n(this value should be about 0.383770)", "is missing"),
        (Figure.NETWORK_COST, "lambda = 1, J = 2.4035e+06", "multiplied by m"),
        (Figure.ONE_VS_ALL_ACCURACY, "74.6%", "multiplied by m"),
        (Figure.ONE_VS_ALL_ACCURACY, "Accuracy: 0.746", "multiplied by m"),
        (Part.COST, "Cost = 3.734819, Expected cost = 2.534819", "bias is penalised"),
        (Part.COST, "Expected: 2.534819 Got: 3.734819", "bias is penalised"),
        (Part.COST, "(3.734819, array([-1.05, -0.54, 0.72, 1.39]))", "bias is penalised"),
        (Part.COST, EXERCISE_3, "bias is penalised"),
        (Part.GRADIENT, EXERCISE_3, "bias is penalised"),
        (Part.GRADIENT, "1.0e+02 *\n\n 0.0015\n -0.1495\n 0.1512\n 0.3020", "multiplied by m"),
    ],
)
def test_a_typed_number_gets_its_cause(question, typed, cause):
    diagnosis = diagnose(question, typed)
    assert not diagnosis.is_right
    assert cause in diagnosis.causes[0].name


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        (Part.COST, "2.5348"),
        (Part.COST, "Out[12]: np.float32(2.5348191)"),
        (Part.COST, "Cost with lambda = 3: 2.534819"),
        (Part.GRADIENT, repr(GRADIENT.astype("float32"))),
        (Part.GRADIENT, repr(GRADIENT.astype("float32")[:, None])),
        (Part.GRADIENT, repr(list(GRADIENT))),
        (Part.GRADIENT, "grad =\n\n  1.0e-01 *\n\n 1.4656\n -5.4856\n 7.2472\n 13.9800"),
        (Part.GRADIENT, "Columns 1 through 3:\n 0.1466 -0.5486 0.7247\nColumn 4:\n 1.3980"),
        (Figure.ONE_VS_ALL_ACCURACY, "Training Set Accuracy: 96.48%"),
        (Figure.ONE_VS_ALL_ACCURACY, "0.9646"),
        (Figure.NETWORK_ACCURACY, "97.5"),
        (Figure.NETWORK_COST, "(w/ lambda = 3.000000): 0.576051"),
        (Figure.NETWORK_COST, "(from ex4weights): 0.383770 (this value should be about 0.383770)"),
        (
            Figure.NETWORK_COST,
            "Cost at (fixed) debugging parameters (w/ lambda = 3.000000): 0.576051 \n"
            "(for lambda = 3, this value should be about 0.576051)",
        ),
    ],
)
def test_a_right_value_is_right_however_it_was_printed(question, typed):
    assert diagnose(question, typed).is_right


@pytest.mark.parametrize(
    ("question", "typed", "said"),
    [
        (Part.COST, "2.534819 expected, got 3.734819", "More than one"),
        (Part.COST, "3.734819 vs 2.534819", "More than one"),
        (Part.COST, "Cost: 2.534819 (right), mine: 3.734819", "More than one"),
        (Part.COST, "Expected cost: 2.534819", "has 0"),
        (Part.COST, "lambda = 0: 0.734819", "for λ = 3"),
        (Part.COST, "line 3: NameError: name 'm' is not defined", "is an error"),
        (Part.COST, "error: 'm' undefined near line 3", "is an error"),
        (Part.GRADIENT, "0.146561", "4 numbers"),
        (Figure.ONE_VS_ALL_ACCURACY, "lambda = 1, accuracy 94.46", "for λ = 0.1"),
        (Figure.NETWORK_COST, "lambda = 0: 0.287629 lambda = 1: 0.38377", "more than one λ"),
        (Figure.NETWORK_COST, "lambda = 10: 0.576051 (should be 0.576051)", "more than one λ"),
        (Figure.NETWORK_COST, "lambda = -1: 0.191488", "from 0 up"),
    ],
)
def test_a_doubtful_line_is_not_guessed_at(question, typed, said):
    with pytest.raises(core.InputError, match=said):
        diagnose(question, typed)


def test_a_network_cost_is_right_only_at_its_own_lambda():
    assert diagnose(Figure.NETWORK_COST, "0.287629").verdict is Verdict.NEEDS_LAMBDA
    right = diagnose(Figure.NETWORK_COST, "0.287629", 0)
    assert right.is_right
    assert not right.causes
    wrong = diagnose(Figure.NETWORK_COST, "0.287629", 1)
    assert [cause.name for cause in wrong.causes] == ["The penalty is missing"]
    assert diagnose(Figure.NETWORK_COST, "λ = 3: 0.576051", 0).is_right


def test_too_few_digits_are_no_pass():
    assert not diagnose(Part.COST, "3").is_right
    assert diagnose(Figure.NETWORK_COST, "0.384", 1).verdict is Verdict.NEEDS_DIGITS


def test_a_right_accuracy_may_still_hide_a_mistake():
    hidden = diagnose(Figure.NETWORK_ACCURACY, "97.52%")
    assert hidden.is_right
    assert ["through the sigmoid" in cause.name for cause in hidden.causes] == [True]


def test_the_right_value_of_another_question_is_pointed_out():
    assert diagnose(Part.COST, "(w/ lambda = 3.000000): 0.576051").fits == "Network cost"
    assert diagnose(Part.COST, "7.77").fits == ""


@given(st.lists(st.floats(-1e6, 1e6), min_size=4, max_size=4), st.sampled_from([repr, str]))
def test_whatever_numpy_prints_is_read_back(values, show):
    for array in (np.array(values), np.array(values, "float32")[:, None]):
        pasted = read_numbers(show(array), 4)
        assert np.allclose(pasted.values, array.ravel(), rtol=1e-6, atol=1e-8)


WORDS = ["1", "0.5", "e999", "nan", "-inf", "lambda", "=", "expected", ",", " ", "%", "1.0e+99 *"]


@pytest.mark.filterwarnings("error")
@given(st.sampled_from(list(QUESTIONS.values())), st.lists(st.sampled_from(WORDS), max_size=8))
def test_any_text_gets_an_answer_or_a_clear_refusal(question, words):
    with suppress(core.InputError):
        assert not diagnose(question, "".join(words)).is_right


def test_each_network_cost_in_the_table_is_what_the_courses_weights_give(samples, course):
    theta1, theta2 = core.read_weights(samples / "ex3weights.mat").thetas
    case = Case((theta1, np.roll(theta2, -1, axis=0)), course.X, (course.y - 1) % 10)
    costs = [mistake for mistake in MISTAKES if Figure.NETWORK_COST in mistake.prints]
    assert len(costs) >= 16
    for lam in (0, 1, 3):
        right = cases.network_cost(replace(case, lam=lam))
        assert diagnose(Figure.NETWORK_COST, f"{right:.8f}", lam).is_right
        for mistake in costs:
            cost = mistake.values[Part.NETWORK_COST](replace(case, lam=lam))
            causes = diagnose(Figure.NETWORK_COST, f"{cost:.8f}", lam).causes
            assert mistake in causes or (lam == 0 and cost == pytest.approx(right)), mistake.name


@pytest.mark.parametrize(
    ("times", "cause"),
    [(2, "lacks its half"), (0.5, "half too many"), (5000, "not divided"), (5000**2, "multiplied")],
)
def test_training_with_a_penalty_of_the_wrong_size_gets_its_cause(course, times, cause):
    model = core.train_one_vs_all(course.X, course.y, 0.1 * times).model
    accuracy = np.mean(model.predict(course.X) == course.y)
    causes = diagnose(Figure.ONE_VS_ALL_ACCURACY, f"{accuracy:.2%}").causes
    assert any(cause in each.name for each in causes)


def test_a_penalised_bias_trains_to_the_right_accuracy(course, one_vs_all):
    Y = np.eye(10)[course.y]

    def penalised(flat):
        theta = flat.reshape(10, 401)
        cost, gradient = cost_and_gradient(theta, course.X, Y, 0.1)
        gradient[:, 0] += 0.1 / 5000 * theta[:, 0]
        return cost + 0.1 / 10000 * np.sum(theta[:, 0] ** 2), gradient.ravel()

    start, options = one_vs_all.thetas[0].ravel(), {"maxiter": 100}
    theta = minimize(penalised, start, jac=True, method="L-BFGS-B", options=options).x
    accuracy = np.mean(core.Network((theta.reshape(10, 401),)).predict(course.X) == course.y)
    diagnosis = diagnose(Figure.ONE_VS_ALL_ACCURACY, f"{accuracy:.2%}")
    assert diagnosis.is_right
    assert [cause.name for cause in diagnosis.causes] == ["The bias is penalised"]
