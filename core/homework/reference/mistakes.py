"""The mistakes that learners are known to make. Adding one is one entry in the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

import numpy as np

from ... import logistic
from ...logistic import log_loss, sigmoid
from ...network import Network
from .cases import LAYERS, LOGISTIC, NETWORK, PREDICTORS, Part, cost, prediction, with_ones
from .variations import (
    Values,
    by_rows,
    changed,
    data_term,
    from_column,
    hidden_layer,
    hidden_slope,
    layers,
    no_lambda,
    penalty,
    predictions,
    second_log_term,
    with_thetas,
)


class Figure(Enum):
    """A number that the exercises print, which depends on a trained model."""

    ONE_VS_ALL_ACCURACY = "One-vs-all accuracy"
    NETWORK_ACCURACY = "Network accuracy"
    NETWORK_COST = "Network cost"


@dataclass(frozen=True, eq=False)
class Mistake:
    name: str
    hint: str
    values: Values = field(default_factory=dict)  # what each part returns with this mistake
    # What it makes the exercise print: a range, or the figures known for the course's weights.
    # A network's cost is given at λ = 0 and at λ = 1, since it is a straight line in λ.
    prints: Mapping[Figure, tuple[float, float] | list[float]] = field(default_factory=dict)
    from_shapes: bool = False  # right code gives this too, when it is passed the wrong shapes


OVERWRITES = Mistake(
    "The caller's theta[0] is set to zero, so the value is right only once",
    "temp = theta makes no copy in Python. Use theta.copy() before zeroing the bias.",
    changed(with_thetas(from_column(1)), *LOGISTIC, *NETWORK),
)
OFF_BY_ONE = Mistake(
    "argmax is off by one",
    "argmax counts from 0. Where row 0 stands for label 1, add exactly 1.",
    predictions(lambda c: prediction(c) - 1),
    {Figure.ONE_VS_ALL_ACCURACY: (0, 1.5), Figure.NETWORK_ACCURACY: [0.12]},
)
NEVER_PREDICTED = Mistake(
    "One digit is never predicted",
    "The loop and the labels must agree: 1..10 with the course's y, or 0..9 with y % 10.",
    prints={Figure.ONE_VS_ALL_ACCURACY: (82, 88)},
)
STOPPED_EARLY = Mistake(
    "Training stopped early",
    "Nothing is wrong: the course stops at 50 iterations too. Allow more to reach the optimum.",
    prints={Figure.ONE_VS_ALL_ACCURACY: (91, 96.40)},
)
NO_PENALTY = Mistake(
    "The penalty is missing",
    "Add λ/(2m) · Σθⱼ² to the cost and λ/m · θⱼ to the gradient, for j ≥ 1, and pass λ on.",
    penalty(np.zeros_like),
    {Figure.ONE_VS_ALL_ACCURACY: (96.7, 99.6), Figure.NETWORK_COST: [0.287629165, 0.287629165]},
)
NO_LAMBDA = Mistake(
    "It takes no λ, so the penalty is missing",
    "It is right so far. Give it a parameter for λ, and add the penalty, without the bias.",
)

# Training and initialisation have no one right value, so their mistakes are told by other means.
INVERSE_LAMBDA = Mistake(
    "λ is given as 1/λ", "scikit-learn's C is the inverse of the penalty: C = 1 / λ."
)
OTHER_LAMBDA = Mistake(
    "Training uses another λ than the one it is given", "Pass λ on to the cost unchanged."
)
OTHER_OPTIMUM = Mistake(
    "Training does not head for the cost's optimum",
    "Row k must minimise the cost on all the examples, with y == k as ones and zeros.",
)
NOT_RANDOM = Mistake(
    "The units start with the same weights",
    "Then they all learn the same thing. Draw a random number for every weight.",
)
NOT_CENTRED = Mistake(
    "The weights are not centred on zero", "rand gives 0 to 1, so use rand * 2ε - ε."
)
NOT_SMALL = Mistake(
    "The weights are too large", "They saturate the sigmoid. Keep within ±ε, with ε near 0.12."
)
ONE_ANSWER = Mistake(
    "One label comes back for all the examples",
    "argmax needs an axis: take it along each row, with axis=1.",
)
DOWN_COLUMNS = Mistake(
    "The highest score is taken down the columns",
    "Each example is a row, so use argmax(axis=1), or max(scores, [], 2) in Octave.",
)
NOT_SUMMED = Mistake(
    "The cost is not one number", "Sum over the examples, and over the penalty's weights too."
)

MISTAKES = [
    Mistake(
        "The sigmoid's sign is flipped",
        "It is 1 / (1 + exp(-z)), with a minus.",
        {Part.SIGMOID: lambda c: sigmoid(-c.X), **changed(with_thetas(np.negative), Part.COST)}
        | {Part.GRADIENT: lambda c: logistic.gradient(c.theta, c.X, sigmoid(-c.z) - c.y, c.lam)},
    ),
    Mistake(
        "The sigmoid's brackets are missing",
        "1 / 1 + exp(-z) divides first. Write 1 / (1 + exp(-z)).",
        {Part.SIGMOID: lambda c: 1 + np.exp(-c.X)},
    ),
    Mistake(
        "The bias is penalised",
        "Leave the bias out of the penalty: theta[1:], or Theta[:, 1:].",
        penalty(from_column(0)),
        {
            Figure.ONE_VS_ALL_ACCURACY: (96.42, 96.50),
            Figure.NETWORK_COST: [0.287629165, 0.384487796],
        },
    ),
    NO_PENALTY,
    Mistake(
        "The penalty lacks its half",
        "The cost takes λ/(2m), and the gradient λ/m.",
        penalty(from_column(1), lambda c: 2),
        {
            Figure.ONE_VS_ALL_ACCURACY: (95.86, 95.94),
            Figure.NETWORK_COST: [0.287629165, 0.479910553],
        },
    ),
    Mistake(
        "The penalty has a half too many",
        "The cost takes λ/(2m), and the gradient λ/m: the square's 2 cancels the half.",
        penalty(from_column(1), lambda c: 0.5),
        {
            Figure.ONE_VS_ALL_ACCURACY: (96.72, 96.80),
            Figure.NETWORK_COST: [0.287629165, 0.335699512],
        },
    ),
    Mistake(
        "The penalty skips two weights",
        "Octave's theta(2:end) is theta[1:] in Python, which counts from 0.",
        penalty(from_column(2)),
        {Figure.NETWORK_COST: [0.287629165, 0.382312164]},
    ),
    Mistake(
        "The penalty is multiplied by m",
        "lambda / 2 * m multiplies by m. Write lambda / (2 * m).",
        penalty(from_column(1), lambda c: c.m**2),
        {
            Figure.ONE_VS_ALL_ACCURACY: (70, 77),
            Figure.NETWORK_COST: [0.287629165, 2403517.635869284],
        },
    ),
    Mistake(
        "The penalty is not divided by m",
        "Both terms are averages over the m examples.",
        penalty(from_column(1), lambda c: c.m),
        {
            Figure.ONE_VS_ALL_ACCURACY: (84.62, 84.70),
            Figure.NETWORK_COST: [0.287629165, 480.991098813],
        },
    ),
    Mistake(
        "The penalty is subtracted",
        "Large weights must cost more, so add it. Check which terms a leading minus covers.",
        penalty(from_column(1), lambda c: -1),
        {Figure.NETWORK_COST: [0.287629165, 0.191488471]},
    ),
    Mistake(
        "The penalty's weights are not squared",
        "Square each weight, and then add them up.",
        {Part.COST: lambda c: cost(no_lambda(c)) + c.lam / (2 * c.m) * c.theta[1:].sum()},
    ),
    Mistake(
        "The penalty squares the sum of the weights",
        "Square each weight first: `np.sum(theta[1:] ** 2)`.",
        {Part.COST: lambda c: cost(no_lambda(c)) + c.lam / (2 * c.m) * c.theta[1:].sum() ** 2},
    ),
    Mistake(
        "The penalty's bias column holds ones, not zeros",
        "The bias is not penalised, so put zeros in that column.",
        {
            part: penalty(from_column(1, filler=1))[part]
            for part in (Part.GRADIENT, Part.NETWORK_GRADIENT)
        },
    ),
    Mistake(
        "The data term is not divided by m, or an (m, 1) is broadcast against an (m,)",
        "Take the mean over the examples, and give y and h the same shape.",
        data_term(lambda c: c.m),
        {Figure.NETWORK_COST: [1438.145825807, 1438.241966501]},
        from_shapes=True,
    ),
    Mistake(
        "An (m, 1) column is broadcast against an (m,) vector",
        "Together they make an (m, m) table. Give y and h the same shape, with ravel().",
        {
            Part.COST: lambda c: (
                cost(c) - cost(no_lambda(c)) + log_loss(c.z[:, None], c.y).sum() / c.m
            )
        },
        from_shapes=True,
    ),
    Mistake(
        "The data term's sign is flipped",
        "The cost is -y·log(h) - (1 - y)·log(1 - h), and the error is h - y.",
        data_term(lambda c: -1),
        {Figure.NETWORK_COST: [-0.287629165, -0.191488471]},
    ),
    Mistake(
        "The (1 - y) log(1 - h) term is missing",
        "The examples whose answer is no must count too: -y·log(h) - (1 - y)·log(1 - h).",
        second_log_term(0),
    ),
    Mistake(
        "The (1 - y) log(1 - h) term has the wrong sign",
        "Both terms are subtracted: -y·log(h) - (1 - y)·log(1 - h).",
        second_log_term(-1),
    ),
    Mistake(
        "The logarithm is base 10",
        "Use the natural logarithm, np.log.",
        {
            part: data_term(lambda c: 1 / np.log(10))[part]
            for part in (Part.COST, Part.NETWORK_COST)
        },
        {Figure.NETWORK_COST: [0.124915759, 0.221056453]},
    ),
    Mistake(
        "The gradient leaves out the sigmoid",
        "The error is sigmoid(X @ theta) - y.",
        {Part.GRADIENT: lambda c: logistic.gradient(c.theta, c.X, c.z - c.y, c.lam)},
    ),
    OVERWRITES,
    Mistake(
        "The hidden layer's bias is passed through the sigmoid",
        "Apply the sigmoid first, and add the column of ones after it.",
        hidden_layer(lambda z: sigmoid(with_ones(z))),
        {Figure.NETWORK_ACCURACY: [97.52], Figure.NETWORK_COST: [0.29114428, 0.387284974]},
    ),
    Mistake(
        "The hidden layer's bias is left out",
        "Put a column of ones before the hidden activations, and use all of Theta2.",
        hidden_layer(lambda z: np.insert(sigmoid(z), 0, 0, axis=1)),
        {Figure.NETWORK_ACCURACY: [97.60], Figure.NETWORK_COST: [0.329726999, 0.425867693]},
    ),
    Mistake(
        "The hidden layer has no sigmoid",
        "a2 = sigmoid(z2). Without it, two layers do no more than one.",
        hidden_layer(with_ones),
        {Figure.NETWORK_ACCURACY: [69.62], Figure.NETWORK_COST: [82.637920282, 82.734060976]},
    ),
    Mistake(
        "The bias column is put last",
        "The column of ones goes first, to meet Theta's first column.",
        changed(with_thetas(lambda theta: np.roll(theta, 1, axis=-1)), *PREDICTORS),
        {Figure.NETWORK_ACCURACY: [17.48]},
    ),
    Mistake(
        "The input's bias column is put last",
        "The column of ones goes first, to meet Theta1's first column.",
        changed(
            lambda c: replace(c, thetas=(np.roll(c.theta, 1, axis=1), *c.thetas[1:])),
            Part.NETWORK_PREDICTION,
        ),
    ),
    Mistake(
        "The hidden layer's bias column is put last",
        "The column of ones goes first, to meet Theta2's first column.",
        hidden_layer(lambda z: np.roll(with_ones(sigmoid(z)), -1, axis=1)),
        {Figure.NETWORK_COST: [6.352284478, 6.448425172]},
    ),
    Mistake(
        "The pictures are unrolled by rows",
        "The course unrolls by columns. Use X as it comes, or reshape with order='F'.",
        changed(by_rows, *PREDICTORS),
        {Figure.NETWORK_ACCURACY: [18.70]},
    ),
    OFF_BY_ONE,
    replace(OFF_BY_ONE, values=predictions(lambda c: prediction(c) + 1), prints={}),
    Mistake(
        "The lowest score is picked",
        "Use argmax, not argmin.",
        predictions(lambda c: Network(c.thetas).scores(c.X).argmin(axis=1) + 1),
    ),
    Mistake(
        "Zero is predicted as 10, but compared with labels 0 to 9",
        "Compare like with like: predictions % 10 with y % 10.",
        prints={Figure.ONE_VS_ALL_ACCURACY: (82, 88), Figure.NETWORK_ACCURACY: [87.60]},
    ),
    NEVER_PREDICTED,
    Mistake(
        "(m,) predictions are compared with (m, 1) labels",
        "That compares every prediction with every label. Use y.ravel().",
        prints={Figure.ONE_VS_ALL_ACCURACY: [10], Figure.NETWORK_ACCURACY: [10]},
    ),
    STOPPED_EARLY,
    Mistake(
        "The one-hot columns are shifted",
        "With the course's weights, label k belongs in column k - 1, and label 10 in the last.",
        changed(lambda c: replace(c, y=(c.y + 1) % 10), *NETWORK),
        {Figure.NETWORK_COST: [10.441459673, 10.537600367]},
    ),
    Mistake(
        "Backpropagation leaves out the sigmoid's gradient",
        "δ2 = (δ3 @ Theta2)[:, 1:] * g'(z2), where g' = g(1 - g).",
        hidden_slope(lambda z: 1),
    ),
    Mistake(
        "The sigmoid's gradient is given a2 in place of z2",
        "That applies the sigmoid twice. Use g'(z2), or a2 * (1 - a2).",
        hidden_slope(lambda z: sigmoid(sigmoid(z)) * sigmoid(-sigmoid(z))),
    ),
    Mistake(
        "The sigmoid's gradient is taken as z(1 - z)",
        "It is g(z)(1 - g(z)): apply the sigmoid to z first.",
        {Part.SIGMOID_GRADIENT: lambda c: c.X * (1 - c.X), **hidden_slope(lambda z: z * (1 - z))},
    ),
    Mistake(
        "The sigmoid's gradient has g(1 - z) in place of 1 - g(z)",
        "It is g(z)(1 - g(z)): subtract after the sigmoid.",
        {Part.SIGMOID_GRADIENT: lambda c: sigmoid(c.X) * sigmoid(1 - c.X)},
    ),
    Mistake(
        "The sigmoid's gradient uses a matrix product",
        "Multiply entry by entry: * in NumPy, and .* in Octave.",
        {Part.SIGMOID_GRADIENT: lambda c: sigmoid(c.X) @ sigmoid(-c.X)},
    ),
    Mistake(
        "The sigmoid itself is returned, not its gradient",
        "It is g(z)(1 - g(z)), which is 0.25 at z = 0.",
        {Part.SIGMOID_GRADIENT: lambda c: sigmoid(c.X)},
    ),
    Mistake("The layer has no activation", "Return g(z), not z.", layers(lambda c: c.z)),
    Mistake(
        "The layer's bias is left out",
        "z = a_in · W + b.",
        changed(with_thetas(from_column(1)), *LAYERS),
    ),
    Mistake(
        "The layer's bias is added after the activation",
        "Add b first: g(a_in · W + b).",
        layers(lambda c: c.g(c.z - c.theta[:, 0]) + c.theta[:, 0]),
    ),
    Mistake(
        "Every unit is given the first unit's bias",
        "Unit j has its own: b[j].",
        layers(lambda c: c.g(c.z - c.theta[:, 0] + c.theta[0, 0])),
    ),
    Mistake(
        "The layer ignores the activation that it is given",
        "Call the parameter g, not sigmoid.",
        layers(lambda c: sigmoid(c.z)),
    ),
    Mistake(
        "The softmax is not divided by its sum",
        "Divide each exp(z) by the sum of them all.",
        {Part.SOFTMAX: lambda c: np.exp(c.X)},
    ),
    Mistake(
        "The softmax has no exponential",
        "It is exp(z) / sum(exp(z)).",
        {Part.SOFTMAX: lambda c: c.X / c.X.sum()},
    ),
    Mistake(
        "The softmax sums z, not exp(z)",
        "Take each exponential first, and then add them up.",
        {Part.SOFTMAX: lambda c: np.exp(c.X) / c.X.sum()},
    ),
    Mistake(
        "The softmax takes the exponential of the sum",
        "Take each exponential first, and then add them up.",
        {Part.SOFTMAX: lambda c: np.exp(c.X - c.X.sum())},
    ),
    Mistake(
        "The softmax divides before its sum is complete",
        "Finish the sum in one loop, and divide in another.",
        {Part.SOFTMAX: lambda c: np.exp(c.X) / np.exp(c.X).cumsum()},
    ),
]
