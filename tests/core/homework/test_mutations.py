"""Small random mistakes, planted in right solutions. Each that changes a value must be caught.

Whether it does is found without the check: the functions are called directly, on other inputs.
"""

import ast
import random
from copy import deepcopy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit

from core.homework.calling.limits import contained, time_limit
from core.homework.checking import HELPERS_FIRST
from core.homework.reference.cases import Part

from .solutions import STYLES

MUTANTS = {"layered": 10}  # its fixed sizes are slow; the other styles get 25
PROBES = {  # how each style's author calls each part
    "tutorial": {
        "sigmoid": "sigmoid(X)",
        "cost": "J(theta, X, yes[:, None], 3)",
        "gradient": "Gradient(theta, X, yes[:, None], 3)",
        "one-vs-all training": "oneVsall(X, y[:, None] + 1, 10, 3)",
        "one-vs-all prediction": "predict(Theta, X1)",
        "network prediction": "predict2(T1, T2, X)",
    },
    "course": {
        "cost": "lrCostFunction(theta, X1, yes, 3)[0]",
        "gradient": "lrCostFunction(theta, X1, yes, 3)[1]",
        "one-vs-all training": "oneVsAll(X, y, 10, 3)",
        "one-vs-all prediction": "predictOneVsAll(Theta, X)",
        "network cost": "nnCostFunction(np.r_[T1.ravel(), T2.ravel()], 4, 7, 10, X, y, 3)[0]",
        "network gradient": "nnCostFunction(np.r_[T1.ravel(), T2.ravel()], 4, 7, 10, X, y, 3)[1]",
    },
    "matrix": {
        "cost": "computeCost(theta, 3, np.matrix(X1), np.matrix(yes).T)",
        "gradient": "costGradient(theta, 3, np.matrix(X1), np.matrix(yes).T)",
        "one-vs-all prediction": "predict_all(X1, Theta.T)",
        "network cost": "nn_cost(T1, T2, X1, np.eye(10)[y], 3)",
    },
    "row_by_row": {
        "cost": "computeCost(theta, X1, yes, 3)",
        "gradient": "costGradient(theta, X1, yes, 3)",
        "one-vs-all prediction": "[predictOneVsAll(Theta, row) for row in X1]",
        "network prediction": "[predictNN(row, [T1, T2]) for row in X1]",
    },
    "layered": {
        "sigmoid": "sigmoid(X)",
        "sigmoid gradient": "sigmoid_gradient(X)",
        "network cost": "regularized_cost(weights, pixels, np.eye(10)[y], 9)",
        "network gradient": "regularized_gradient(weights, pixels, np.eye(10)[y], 9)",
    },
    "class": {
        "cost": "OneVsAll(3).cost(theta, X1, yes)",
        "gradient": "OneVsAll(3).cost(theta, X1, yes, True)[1]",
        "one-vs-all training": "OneVsAll(3, 0.5, 200).fit(X, y).all_theta",
    },
    "lab_2022": {
        "dense layer": "my_dense(X[0], T1[:, 1:].T, T1[:, 0], expit)",
        "vectorised dense layer": "my_dense_v(X, T1[:, 1:].T, T1[:, 0], expit)",
        "softmax": "my_softmax(theta)",
    },
}
SWAPS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult}
SWAPS |= {ast.MatMult: ast.Mult, ast.Pow: ast.Mult}
OTHER_CALLS = {"sum": "mean", "mean": "sum", "log": "log10", "argmax": "argmin", "exp": "exp2"}
OTHER_CALLS |= {"ones": "zeros", "zeros": "ones"}


def slips(node):
    """What a learner might have written in this expression's place."""
    match node:
        case ast.BinOp(left, op, right) if type(op) in SWAPS:
            return [ast.BinOp(left, SWAPS[type(op)](), right), left, right]
        case ast.UnaryOp(ast.USub(), inner) | ast.Attribute(inner, "T"):
            return [inner]
        case ast.Constant(int(number)) if not isinstance(number, bool):
            return [ast.Constant(number + 1), ast.Constant(number - 1)]
        case ast.Attribute(owner, name) if name in OTHER_CALLS:
            return [ast.Attribute(owner, OTHER_CALLS[name])]
        case ast.Call(function, [inner], []) if ast.unparse(function).endswith(("sigmoid", "sum")):
            return [inner]
        case ast.Call(function, given, [ast.keyword("axis")]):
            return [ast.Call(function, given, [])]
        case ast.Compare(left, [ast.Eq()], right):
            return [ast.Compare(left, [ast.GtE()], right)]
    return []


def mutants(code):
    tree = ast.parse(code)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    nodes = [node for function in functions for line in function.body for node in ast.walk(line)]
    options = [(node, slip) for node in nodes for slip in slips(node)]
    random.Random(0).shuffle(options)
    for node, slip in options:
        where = f"line {node.lineno}: {ast.unparse(node)} -> {ast.unparse(slip)}"
        yield where, ast.unparse(deepcopy(tree, {id(node): slip}))


def values(code, probes):
    rng, y = np.random.default_rng(1), np.arange(60) % 10
    X = rng.normal(size=(10, 4))[y] / 2 + rng.normal(size=(60, 4))
    shapes = {"theta": 5, "Theta": (10, 5), "T1": (7, 5), "T2": (10, 8)}
    scope = {name: rng.normal(size=shape) for name, shape in shapes.items()}
    scope |= {"weights": rng.normal(0, 0.1, 10_285), "pixels": rng.normal(size=(60, 401))}
    scope |= {"X": X, "X1": np.c_[np.ones(60), X], "y": y, "yes": y % 2, "m": 60}
    scope |= {"expit": expit, "sigmoid": expit, "utils": SimpleNamespace(sigmoid=expit)}
    kinds = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    for statement in ast.parse(code).body:
        line = ast.unparse(statement)
        if isinstance(statement, kinds) and not line.startswith(("import utils", "import matp")):
            exec(line, scope)
    found = {}
    for part, probe in probes.items():
        try:
            with contained(), time_limit(10):
                found[part] = np.squeeze(np.asarray(eval(probe, scope), float))
        except Exception:
            found[part] = np.array(np.nan)
    return found


def is_changed(part, right, value):
    if value.shape != right.shape:
        return True
    if "prediction" in part:  # labels from 0 and from 1 are both right, taken alone
        return not any(np.array_equal((value + shift) % 10, right % 10) for shift in (-1, 0, 1))
    share = 0.05 if "training" in part else 0.002  # an optimiser stops only near the optimum
    return not np.abs(value - right).max() <= share * np.abs(right).max()


@pytest.mark.parametrize("style", PROBES)
def test_every_mutant_that_changes_a_value_is_caught(check, style):
    right = values(STYLES[style], PROBES[style])
    assert all(np.isfinite(value).all() for value in right.values())
    tried, missed = 0, []
    for where, code in mutants(STYLES[style]):
        theirs = values(code, PROBES[style])
        changed = [Part(part) for part in right if is_changed(part, right[part], theirs[part])]
        if not changed:
            continue
        first = min(changed, key=HELPERS_FIRST.index)  # the later ones may only be its callers
        needed = [Part.TRAINING, first] if first is Part.PREDICTION else [first]
        report = check(code, parts=needed)
        # A function that now expects other shapes is right alone, and then its caller is not.
        if report[first].verdict not in ("wrong", "not checked") and check(code).passed:
            missed.append(f"{where}: {first.value} {report[first].verdict}")
        if (tried := tried + 1) == MUTANTS.get(style, 25):
            break
    assert tried >= 10
    assert not missed, "\n".join(missed)
