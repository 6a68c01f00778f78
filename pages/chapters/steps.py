"""The lesson's words. Every figure in an answer is computed when it is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import core
from core import logistic, pixels
from core.experiments import exploring
from core.one_vs_all import LAMBDA_STOPS

from ..server import cache, experiments, sets
from ..widgets import forward_pass, models, waiting
from ..widgets.links import Link
from . import demonstrations

Answer = tuple[int, str]  # the right choice, and why


@dataclass(frozen=True)
class Step:
    title: str
    idea: str
    equation: str
    functions: tuple[Callable[..., Any], ...]
    control: Callable[[], Link]
    question: str
    choices: tuple[str, ...]
    answer: Callable[[], Answer]
    page: str


def _shuffled_pixels() -> Answer:
    rows, columns = sets.digits("course").X.shape
    return 1, (
        f"X is a {rows:,} × {columns} table, and each column gets a weight of its own. Reorder "
        "the columns and the weights reorder with them. The model has no idea of “next to”."
    )


def _confident_and_wrong() -> Answer:
    right, wrong = exploring.sigmoid_and_costs(np.array([5.0, -5.0]))["Cost if yes"]
    return 2, (
        f"The costs are {wrong:.3f} and {right:.3f}. Being sure and wrong costs without limit, so "
        "training works hardest on the worst mistakes."
    )


def _larger_steps() -> Answer:
    fits = [models.one_vs_all(solver="gd", rate=rate).fit for rate in (1.0, 30.0)]
    gentle, wild = (fit.costs[-1] for fit in fits if fit)
    return int(wild > gentle), (
        f"A rate of 1 ends at J = {gentle:.2f}, and 30 at J = {wild:.2f}. Steps that long jump "
        "across the valley and land higher on the far side."
    )


def _scores_add_up() -> Answer:
    totals = models.one_vs_all().model.probabilities(sets.digits("test").X).sum(axis=1)
    return 1, (
        "Each classifier is trained alone, so several can say yes, or none. On the test digits the "
        f"ten scores add up to anything from {totals.min():.2f} to {totals.max():.2f}."
    )


def _stronger_penalty() -> Answer:
    weakest, *_, strongest = models.lambda_curve()["Training"]
    return int(strongest < weakest), (
        f"It goes from {weakest:.2%} at λ = {LAMBDA_STOPS[0]:g} to {strongest:.2%} at "
        f"λ = {LAMBDA_STOPS[-1]:g}. The speckle goes, and the weights come to look like digits."
    )


def _best_on_new_digits() -> Answer:
    curve = models.lambda_curve()
    best = exploring.best_lambda(LAMBDA_STOPS, curve["Validation"])
    return int(best > LAMBDA_STOPS[0]) + int(best == LAMBDA_STOPS[-1]), (
        f"The validation digits pick λ = {best:g}, which reads "
        f"{curve['Test'][LAMBDA_STOPS.index(best)]:.2%} of the test digits. The smallest λ has the "
        f"best training score, yet reads only {curve['Test'][0]:.2%}: it has memorised noise."
    )


def _without_the_sigmoid() -> Answer:
    network, simple = cache.network().score("test"), models.one_vs_all().score("test")
    return 1, (
        "Two matrices in a row multiply into one, which is one-vs-all again. With the sigmoid "
        f"between them, the network reads {network.accuracy:.2%} of the test digits against "
        f"{simple.accuracy:.2%}."
    )


def _after_a_shift(*models: core.Model) -> list[float]:
    from core.experiments.distortions import Distortion

    return Distortion(right=3).accuracies(models, sets.digits("test"))


def _shifted() -> Answer:
    shifting = experiments.run(_after_a_shift, cache.network().model, cache.convnet().model)
    network, convnet = waiting.result(shifting, "Shifting the test digits")
    return int(network < 0.8) + int(network < 0.5), (
        f"It reads {network:.1%} of them, because each weight watches one fixed pixel. The "
        f"convolutional network, which slides its filters over the picture, reads {convnet:.1%}."
    )


STEPS = [
    Step(
        title="The data",
        idea="To a machine, a digit is a list of numbers. Each 20 × 20 picture is read column by "
        "column into a row of 400, from 0 for paper to 1 for ink. The rows stack into a table, X.",
        equation=r"x_{20c + r} = \text{picture}_{\,r,\,c}",
        functions=(pixels.to_rows,),
        control=demonstrations.unrolling,
        question="Scramble the 400 pixels, the same way in every picture, and train again. "
        "How will it do?",
        choices=("Much worse", "Just as well"),
        answer=_shuffled_pixels,
        page="data",
    ),
    Step(
        title="The sigmoid and the cost",
        idea="A classifier weighs each pixel and adds up a score, z. The sigmoid squeezes z into a "
        "probability h of “yes”. The cost says how surprised it should be by the true answer y.",
        equation=r"h = g(z) = \frac{1}{1 + e^{-z}} \\[0.6em]"
        r"\text{cost} = -y \log h - (1 - y) \log(1 - h)",
        functions=(logistic.sigmoid, logistic.log_loss),
        control=demonstrations.sigmoid_and_cost,
        question="The answer is yes. How much more does z = −5 cost than z = 5?",
        choices=("Twice", "Ten times", "Hundreds of times"),
        answer=_confident_and_wrong,
        page="one_vs_all",
    ),
    Step(
        title="The gradient",
        idea="Learning is lowering the average cost, J. The gradient says which way is uphill for "
        "every weight: each example's error, times its pixel. Step the other way, and repeat.",
        equation=r"\theta_j := \theta_j - \alpha \cdot \frac{1}{m} "
        r"\sum_i \left(h^{(i)} - y^{(i)}\right) x_j^{(i)}",
        functions=(logistic.gradient,),
        control=demonstrations.descent,
        question="Raise the learning rate α from 1 to 30. Where does the cost end?",
        choices=("Lower", "Higher"),
        answer=_larger_steps,
        page="one_vs_all",
    ),
    Step(
        title="One-vs-all",
        idea="One classifier answers one yes-or-no question, so train ten: “is it a 0?”, “is it a "
        "1?”, and so on. The most confident wins. In their weights, blue is for, orange against.",
        equation=r"\text{answer} = \arg\max_k \; g\left(\theta_k^\top x\right)",
        functions=(core.train_one_vs_all,),
        control=demonstrations.ten_classifiers,
        question="Do the ten probabilities add up to 1?",
        choices=("Always", "Not usually"),
        answer=_scores_add_up,
        page="one_vs_all",
    ),
    Step(
        title="What λ does",
        idea="Left alone, weights grow large to fit every quirk of the examples. Regularisation "
        "adds their squares to the cost, so each must earn its size. λ sets the price.",
        equation=r"J = \frac{1}{m} \sum_i \text{cost}^{(i)} "
        r"+ \frac{\lambda}{2m} \sum_{j \ge 1} \theta_j^2",
        functions=(logistic.cost_and_gradient,),
        control=demonstrations.regularisation,
        question="As λ grows, what does training accuracy do?",
        choices=("It rises", "It falls"),
        answer=_stronger_penalty,
        page="one_vs_all",
    ),
    Step(
        title="Unseen digits",
        idea="A score on the training digits rewards memory. What counts is new handwriting. So "
        "train on one set, choose λ on a second, and report on a third that had no say in either.",
        equation=r"\text{accuracy} = \frac{\text{digits read rightly}}{\text{digits shown}}",
        functions=(core.evaluate,),
        control=demonstrations.unseen_digits,
        question="Which λ reads new digits best?",
        choices=("The smallest", "One in the middle", "The largest"),
        answer=_best_on_new_digits,
        page="compare",
    ),
    Step(
        title="The network",
        idea="One-vs-all has one template for each digit, but people write each in many ways. A "
        "hidden layer first looks for 25 patterns of its own, and the ten outputs combine those.",
        equation=forward_pass.EQUATION,
        functions=(core.Network.activations,),
        control=demonstrations.hidden_layer,
        question="Take the sigmoid out of the hidden layer and train again. What can it learn?",
        choices=("As much as before", "No more than one-vs-all"),
        answer=_without_the_sigmoid,
        page="network",
    ),
    Step(
        title="Your own handwriting",
        idea="A model knows only pictures like those it learnt from. So your drawing is first "
        "cropped, scaled, thickened and moved until its centre of mass is in the middle.",
        equation=r"\text{centre} = \frac{\sum \text{ink} \cdot \text{position}}{\sum \text{ink}}",
        functions=(pixels.centre_by_mass,),
        control=demonstrations.handwriting,
        question="Shift every test digit 3 pixels to the right. How many does the network read?",
        choices=("Nearly all", "Most", "Under half"),
        answer=_shifted,
        page="draw",
    ),
]
