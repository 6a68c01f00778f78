"""What the code around a function shows about how it is called, though it is never run."""

import re

from ..loading.function import Function

RENUMBERING = r"[-+]=? 1\b|% |[=!]= (10|0)\b|\b(roll|mod|where|replace|add|subtract)\("
CONVERTS_TEN = r"[=!]= 10\b|% (10|num|[kK])|> 9\b|>= 10\b|\b(mod|replace|put|place)\("
CONVERTS_LABELS = rf"{CONVERTS_TEN}|(\b[yY]|label)\w*\b[^ ]* -=? 1\b|Encoder|subtract\("


def first_label(function: Function) -> int | None:
    """Whether the labels that it is given start at 0 or 1, where that is beyond doubt."""
    script = function.script or ""
    if re.search(r"loadmat\(.*ex[34]data1", script) and not re.search(CONVERTS_LABELS, script):
        return 1
    for found in re.finditer(r"^(\w+)(\[\1 == 10\] = 0| = \1 % 10)$", script, re.MULTILINE):
        labels, rest = found[1], script[found.end() :]
        call = re.search(rf"^(?!def )\S.*\b{function.name}\(.*\b{labels}[,)]", rest, re.MULTILINE)
        changed = rf"^(\w+, )*{labels}\b.* [-+]?= "
        if call and not re.search(changed, rest[: call.start()], re.MULTILINE):
            return 0
    return None


def may_renumber(function: Function) -> bool:
    """Whether its answers, or the labels that they are compared with, may be converted later."""
    if function.script is None:
        return True
    call = rf"(?<!def )\b{function.name}\("
    names = re.findall(rf"(\w+)(?:\[.*\])?(?:, \w+)* = .*{call}", function.script)
    about = "|".join([call, *(rf"\b{name}\b" for name in names), r"\b[yY]\w*.* == | == .*\b[yY]"])
    lines = [line for line in _outside(function) if re.search(about, line)]
    unformatted = (re.sub(r"(['\"]).*?\1( % )?", "", line) for line in lines)
    return is_called(function) and any(re.search(RENUMBERING, line) for line in unformatted)


def is_called(function: Function) -> bool:
    return bool(re.search(rf"(?<!def )\b{function.name}\(", function.script or ""))


def may_be_logistic(function: Function) -> bool:
    return function.script is None or bool(re.search("sigmoid|expit", function.script))


def serves_a_cost(function: Function) -> bool:
    caller = rf"(?im)^def \w*(cost|loss|grad|backprop).*(\n( .*)?$)*?\n .*\b{function.name}\("
    return bool(re.search(caller, function.script or ""))


def converts_ten(function: Function) -> bool:
    return bool(re.search(CONVERTS_TEN, "\n".join(_outside(function))))


def uses_matrices(function: Function) -> bool:
    """Only then may * be a matrix product. Otherwise it is a mistake for @."""
    blocks = re.split(r"\n(?=\S)", function.script or "")
    feeds_it = rf"\A(?!def )|\n.*(\b{function.name}\b|load|read)"
    return any(
        re.search(feeds_it, b) and re.search(r"\b(mat|matrix|asmatrix)\(", b) for b in blocks
    )


def has_examples_in_columns(function: Function) -> bool:
    return bool(re.search(r"\bm = [xX]\w*\.shape\[1\]|\bn\w*, m = ", function.script or ""))


def is_sequence(function: Function, parameter: str) -> bool:
    """Whether what is named like a count is used as a list: of the labels, or the layers' sizes."""
    own = re.search(rf"(?m)^( *)def {function.name}\(.*(\n(\1 .*)?$)*", function.script or "")
    use = rf"(len|enumerate)\({parameter}\)| in {parameter}[]:]|(?<![\w.]){parameter}\["
    return bool(own and re.search(use, own[0]))


def is_given_transposed(function: Function) -> bool:
    return bool(re.search(rf"\b{function.name}\(.*\.(T|transpose)\b", function.script or ""))


def is_called_for_each_example(function: Function) -> bool:
    call = rf"(?<!def )\b{function.name}\("
    pattern = rf"{call}.*(\[\w+(, :)?\]| for )|for .*:\n.*{call}|apply_along_axis\({function.name}"
    return bool(re.search(pattern, function.script or ""))


def may_loop_for_ever(function: Function) -> bool:
    return function.script is None or bool(re.search(r"\bwhile\b", function.script))


def _outside(function: Function) -> list[str]:
    """The script's lines, without those of the functions that train or predict."""
    own = rf"(?im)^def ({function.name}|\w*(vs_?all|cost|grad)\w*)\(.*(\n( .*)?$)*"
    return re.sub(own, "", function.script or "").splitlines()
