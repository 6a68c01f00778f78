"""A notebook to do the exercise in: empty functions, each with a cell that checks it."""

INSTALL = "python3 -m venv .venv\n. .venv/bin/activate\npip install . notebook"
OPEN = "jupyter notebook --notebook-dir=~/Downloads"  # Jupyter expands the ~, on Windows too
ON_WINDOWS = r"On Windows, the first two lines are `py -m venv .venv` and `.venv\Scripts\activate`."

INTRODUCTION = f"""\
# Reading digits

Fill in each function, and run the cell below it. The labels are the digits 0 to 9. `X` has one
example a row and no column of ones, so add that column where you need it.

If the first cell cannot find Digit Lab, start Jupyter this way, in a copy of Digit Lab's folder:

```sh
{INSTALL}
{OPEN}
```

{ON_WINDOWS}"""

SETUP = """\
import numpy as np
from scipy.optimize import minimize

try:
    from digit_lab import core
except ImportError:  # not installed: keep this notebook in the Digit Lab folder
    import core

digits = core.load_digits()
X, y = digits.X, digits.y"""

EXERCISES = {
    "sigmoid(z)": "1 / (1 + e^-z), for an array of any shape.",
    "cost(theta, X, y, lam)": "The regularised cost. theta[0] is the bias; y holds ones and zeros.",
    "gradient(theta, X, y, lam)": "The cost's gradient, with theta's shape.",
    "one_vs_all(X, y, num_labels, lam)": "Trained weights, a row for each digit: (10, n + 1).",
    "predict_one_vs_all(all_theta, X)": "The digit with the highest score, for each row of X.",
    "predict_network(Theta1, Theta2, X)": "The highest output unit, for each row of X.",
    "network_cost(Theta1, Theta2, X, y, lam)": "The network's regularised cost. y holds digits.",
    "network_gradient(Theta1, Theta2, X, y, lam)": "The gradients for Theta1 and for Theta2.",
}


def starter_notebook() -> str:
    import nbformat  # slow to load, and the page that shows the steps seldom needs it
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

    cells = [new_markdown_cell(INTRODUCTION), new_code_cell(SETUP)]
    for signature, task in EXERCISES.items():
        cells.append(
            new_code_cell(f'def {signature}:\n    """{task}"""\n    raise NotImplementedError')
        )
        cells.append(new_code_cell(f"core.check({signature.partition('(')[0]})"))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel})))
