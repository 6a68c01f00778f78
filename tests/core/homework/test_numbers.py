import pytest

from core.homework.numbers import diagnose
from core.homework.reference.cases import Part
from core.homework.reference.mistakes import Figure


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
    ],
)
def test_a_typed_number_gets_its_cause(question, typed, cause):
    diagnosis = diagnose(question, typed)
    assert not diagnosis.is_right
    assert cause in diagnosis.causes[0].name


def test_right_numbers_are_right_and_may_still_hide_a_mistake():
    assert diagnose(Part.COST, "2.5348").is_right
    assert not diagnose(Part.COST, "3").is_right
    hidden = diagnose(Figure.NETWORK_ACCURACY, "97.52%")
    assert hidden.is_right
    assert ["through the sigmoid" in cause.name for cause in hidden.causes] == [True]
