from pages.sections.pasted_result import MAX_LENGTH

ERROR = "operator *: nonconformant arguments (op1 is 5000x400, op2 is 401x25)"


def test_a_network_cost_is_judged_once_its_lambda_is_chosen(visit):
    app = visit("check", what="Network cost", got="0.287629")
    assert not app.success
    assert "Choose the λ" in app.info[0].value
    assert "penalty is missing" in app.radio(key="at").set_value(1).run().warning[0].value
    assert "right value at λ = 0" in app.radio(key="at").set_value(0).run().success[0].value


def test_a_traceback_is_explained_and_only_its_error_is_kept(visit):
    app = visit("check")
    app.text_input(key="got").set_value(f"error: {ERROR} called from /home/me/predict.m").run()
    assert "column of ones" in app.info[0].value
    assert app.text_input(key="got").value == ERROR


def test_too_long_a_text_is_refused(visit):
    app = visit("check", got="2.534819" + " " * MAX_LENGTH)
    assert "Paste only its last lines" in app.error[0].value
    assert not app.success
