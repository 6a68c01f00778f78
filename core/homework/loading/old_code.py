"""Code that was right for the Python, NumPy and SciPy of the course's years is still right."""

import ast
import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.pool import ThreadPool
from typing import Any
from unittest.mock import patch

import numpy as np
from scipy import optimize

REMOVED_FROM_NUMPY = {
    "mat": np.asmatrix,
    "float": float,
    "float_": np.float64,
    "int": int,
    "asscalar": lambda array: array.item(),
    "asfarray": lambda values: np.asarray(values, float),
    "row_stack": np.vstack,
    "NaN": np.nan,
    "Inf": np.inf,
}


def modernised(statement: ast.stmt) -> ast.Module:
    return ast.fix_missing_locations(ast.Module([_Moderniser().visit(statement)], []))


@contextlib.contextmanager
def old_libraries() -> Iterator[None]:
    """Pools become threads too, since another process could not import the learner's functions."""
    with (
        patch.dict(vars(np), REMOVED_FROM_NUMPY),
        patch("scipy.optimize.minimize", _flattening(optimize.minimize)),
        patch("multiprocessing.Pool", ThreadPool),
        patch("concurrent.futures.ProcessPoolExecutor", ThreadPoolExecutor),
    ):
        yield


def _flattening(minimize: Callable[..., Any]) -> Callable[..., Any]:
    """Before SciPy 1.11, the first guess could be a column. So could SLSQP's gradient."""

    def flattened(fun: Any, x0: Any, *rest: Any, **named: Any) -> Any:
        if callable(jac := named.get("jac")) and str(named.get("method")).upper() == "SLSQP":
            named["jac"] = lambda *given: np.ravel(jac(*given))
        return minimize(fun, np.ravel(x0), *rest, **named)

    return flattened


class _Moderniser(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """Annotations and decorators may name things that are not installed."""
        kept = ("vectorize", "staticmethod", "classmethod", "property", "setter")
        node.decorator_list = [d for d in node.decorator_list if ast.unparse(d).endswith(kept)]
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """Python 2's range was a list."""
        for side in ("left", "right"):
            match getattr(node, side):
                case ast.Call(ast.Name("range")) as call if isinstance(node.op, ast.Add):
                    setattr(node, side, ast.List([ast.Starred(call, ast.Load())], ast.Load()))
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        named = {each.arg: each for each in node.keywords}
        match node:
            case ast.Call(ast.Name("float" | "int"), [value]):
                node.args = [_unwrapped(value)]
            case ast.Call(ast.Attribute(attr="as_matrix") as method):
                method.attr = "to_numpy"
            case ast.Call(ast.Attribute(attr="get_dummies")) if "dtype" not in named:
                node.keywords.append(ast.keyword("dtype", ast.Constant("int")))
            case ast.Call(ast.Name("OneHotEncoder")) if "sparse" in named:
                named["sparse"].arg = "sparse_output"
        return node

    def visit_Assign(self, node: ast.Assign | ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        match node.targets if isinstance(node, ast.Assign) else [node.target]:
            case [ast.Subscript(ast.Name(array))]:
                node.value = _unwrapped(node.value, f"hasattr({array}, 'dtype')")
        return node

    visit_AugAssign = visit_Assign


def _unwrapped(value: ast.expr, condition: str = "True") -> ast.expr:
    """Before NumPy 2.4, an array of one number could stand for that number."""
    code = f"lambda _v: _v.item() if getattr(_v, 'size', 0) == 1 and {condition} else _v"
    function = ast.increment_lineno(ast.parse(code, mode="eval").body, value.lineno - 1)
    return ast.copy_location(ast.Call(function, [value], []), value)
