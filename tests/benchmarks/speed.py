"""Each feature beside a peer, in one run: `python -m tests.benchmarks.speed [SECTION...]`.

Times are medians, on one BLAS thread, with ours and the peer's taken in turn. `same_accuracy`
gives CPU time and accuracy as means over seeds.
"""

import importlib.util
import io
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import core
from core.files.export import weights_file
from core.files.sources import File
from core.one_vs_all import LAMBDA_STOPS
from core.solvers.names import named_solver
from tests.support.files import kaggle
from tests.support.paper import page, photographed, saved
from tests.support.pen import write
from tests.support.server import ROOT

GAP = 1e-6
GIVE_UP_SECONDS = 180
PEER_SOLVERS = ("newton-cholesky", "newton-cg", "lbfgs")
PEER_TOLERANCES = (1e-4, 5e-5, 2e-5, 1e-5, 5e-6, 2e-6, 1e-6, 5e-7, 2e-7, 1e-7, 1e-8)
SEEDS = 5
ITERATION_LADDER = (5, 8, 12, 16, 20, 30, 45)
SGD = {"solver": "sgd", "learning_rate": "adaptive"}
PEER_NETWORKS = {  # an accurate setting and a quick one, found on the validation set
    ((25, 15), "relu"): (
        SGD | {"alpha": 0.4, "learning_rate_init": 0.1, "max_iter": 200},
        SGD | {"alpha": 0.1, "learning_rate_init": 0.2, "max_iter": 30},
    ),
    ((25,), "sigmoid"): (
        {"solver": "lbfgs", "alpha": 1, "max_iter": 100},
        {"solver": "lbfgs", "alpha": 1, "max_iter": 60},
    ),
}


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def compare(name, ours, peer_name, peer, repeats=5):
    mine, theirs = np.median([(seconds(ours), seconds(peer)) for _ in range(repeats)], axis=0)
    print(f"{name}: {mine:.3f} s; {peer_name}: {theirs:.3f} s; {theirs / mine:.1f}x", flush=True)


def peak_mb(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def scikit_learn(X, y, lam, solver, tolerance):
    """Each class's weights, as it is fitted."""
    for k in range(10):
        fit = LogisticRegression(C=1 / lam, solver=solver, tol=tolerance, max_iter=5_000)
        fit.fit(X, y == k)
        yield np.r_[fit.intercept_, fit.coef_[0]].astype(float)


def attempt(fits, gap_of, time_limit):
    """The seconds and the gap, cut short once either is too large: each class only adds to both."""
    took = gap = 0
    for k in range(10):
        started = time.perf_counter()
        weights = next(fits)
        took += time.perf_counter() - started
        gap += gap_of(k, weights)
        if gap > GAP or took > time_limit:
            break
    return took, gap


def fastest_peer(digits, lam, gap_of):
    """Each solver and precision at the loosest tolerance that gets there, and then the quickest."""
    best = (GIVE_UP_SECONDS,)
    for solver, dtype in product(PEER_SOLVERS, (np.float32, np.float64)):
        X = digits.X.astype(dtype)
        for tolerance in PEER_TOLERANCES:
            took, gap = attempt(scikit_learn(X, digits.y, lam, solver, tolerance), gap_of, best[0])
            if took < best[0] and gap <= GAP:
                best = (took, X, solver, tolerance)
            if took >= best[0]:
                break
    _, X, solver, tolerance = best
    name = f"scikit-learn {solver}, {X.dtype}, tol {tolerance:g}"
    return name, lambda: list(scikit_learn(X, digits.y, lam, solver, tolerance))


def race(name, digits, lam, repeats=7):
    def train(**settings):
        return core.train_one_vs_all(digits.X, digits.y, lam, named_solver("tuned", **settings))

    def cost(k, weights):
        return core.cost_and_gradient(weights, digits.X, digits.y == k, lam)[0]

    def gap_of(k, weights):
        return cost(k, weights) - optima[k]

    optima = list(map(cost, range(10), train(tolerance=1e-10).model.thetas[0]))
    gap = sum(map(gap_of, range(10), train().model.thetas[0]))
    compare(
        f"{name}, λ = {lam:g}, gap {gap:.0e}", train, *fastest_peer(digits, lam, gap_of), repeats
    )
    print(f"  extra memory: {peak_mb(train):.0f} MB")


def solver():
    race("The course's 5,000", core.load_digits(), 0.1)
    for lam in (0.001, 0.01, 0.1, 1, 10):
        race("Another 5,000", core.load_digits("full")[40_000:45_000], lam)


def large():
    race("All 60,000", core.load_digits("full"), 0.1, repeats=3)


def teaching():
    course = core.load_digits()
    for name in ("tuned", "tnc", "cg", "gd"):
        fit = core.train_one_vs_all(course.X, course.y, 0.1, named_solver(name))
        accuracy = core.evaluate(fit.model, course).accuracy
        print(f"{name}: {fit.seconds:.2f} s, J = {fit.costs[-1]:.6f}, training {accuracy:.2%}")
    compare(
        "The λ curve",
        lambda: list(core.lambda_curve(course.X, course.y)),
        "13 separate fits",
        lambda: [core.train_one_vs_all(course.X, course.y, lam) for lam in LAMBDA_STOPS],
    )


def same_accuracy():
    """Time to the peer's test accuracy. Ours keeps its defaults, and only the iterations vary."""
    course, test = core.load_digits(), core.load_digits("test")
    X, unseen = course.rows("f4"), test.rows("f4")

    def timed(train):
        started = time.process_time()
        models = [train(seed) for seed in range(SEEDS)]
        took = (time.process_time() - started) / SEEDS
        return took, np.mean([model.predict(unseen) == test.y for model in models])

    def ours(hidden, activation, iterations, seed):
        settings = {"seed": seed, "iterations": iterations, "activation": activation}
        return core.train_network(X, course.y, hidden, **settings).model

    def peer(hidden, activation, settings, seed):
        name = {"sigmoid": "logistic"}.get(activation, activation)
        return MLPClassifier(hidden, name, random_state=seed, **settings).fit(X, course.y)

    for kind, peers in PEER_NETWORKS.items():
        ladder = {count: timed(partial(ours, *kind, count)) for count in ITERATION_LADDER}
        print(f"{kind}, 30 iterations: {ladder[30][1]:.2%} in {ladder[30][0]:.3f} s")
        for settings in peers:
            theirs, target = timed(partial(peer, *kind, settings))
            print(f"  MLPClassifier {settings}: {target:.2%} in {theirs:.3f} s")
            count = next((count for count in ladder if ladder[count][1] >= target), None)
            if count is None:
                print("    ours does not get there", flush=True)
                continue
            mine, reached = ladder[count]
            times = f"{mine:.3f} s; {theirs / mine:.1f}x"
            print(f"    ours, {count} iterations: {reached:.2%} in {times}", flush=True)


def networks():
    course, test = core.load_digits(), core.load_digits("test")
    fits = [core.train_network(course.X, course.y, seed=seed) for seed in range(100)]
    accuracies = [np.mean(fit.model.predict(test.X) == test.y) for fit in fits]
    print(f"  test accuracy over 100 seeds: {min(accuracies):.2%} to {max(accuracies):.2%}")
    print(f"train_quadratic: {core.train_quadratic(course.X, course.y).seconds:.2f} s")
    convnet = core.load_model("convnet")
    print(f"convnet's extra memory: {peak_mb(lambda: convnet.predict(test.X)):.0f} MB")
    if not importlib.util.find_spec("torch"):
        print(
            f"convnet on 10,000: {seconds(lambda: convnet.predict(test.X)):.2f} s (no PyTorch here)"
        )
        return
    import torch

    from data.recipes.convnet import layers

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    folded = [layer for layer in layers() if not isinstance(layer, torch.nn.BatchNorm2d)]
    same = torch.nn.Sequential(*folded).eval().to(memory_format=torch.channels_last)
    batches = torch.tensor(test.X, dtype=torch.float32).reshape(-1, 1, 20, 20).split(128)
    compare(
        "convnet on 10,000",
        lambda: convnet.predict(test.X),
        "PyTorch",
        lambda: [same(b) for b in batches],
    )


def photo(width, height, format="JPEG"):
    strokes = write("20573", left=200, middle=250) + write("8469", left=220, middle=450)
    small = page(strokes, (1000, 750), 4, ruling=(60, (160, 170, 190), True))
    return saved(photographed(small.resize((width, height)), np.random.default_rng(0), 0.4), format)


def files():
    strokes = write("4571")
    core.read_strokes(strokes)
    print(f"read_strokes, four digits: {seconds(lambda: core.read_strokes(strokes)):.3f} s")
    for size in ((640, 480), (4032, 3024), (8064, 6048)):
        file = photo(*size)
        assert core.read_image(file).text == "20573\n8469"
        decode = lambda file=file: Image.open(io.BytesIO(file.content)).load()  # noqa: E731
        compare(
            f"read_image, {size}",
            lambda file=file: core.read_image(file),
            "Pillow's decoding alone",
            decode,
        )
    for rows in (500, 42_000):
        file = kaggle(core.load_digits("full")[:rows])
        parse = lambda file=file: pd.read_csv(io.BytesIO(file.content))  # noqa: E731
        compare(
            f"read_digits, {rows:,} rows",
            lambda file=file: core.read_digits(file),
            "pandas' parsing alone",
            parse,
            3,
        )
    file = File("w", weights_file(core.load_model("network"), ".zip"))
    print(f"read_weights: {seconds(lambda: core.read_weights(file)):.3f} s")


def photo_memory():
    """How far reading one 48-megapixel photo raises a fresh process's peak. Linux only."""
    script = (
        "import sys, core, core.handwriting.photo.page\n"
        "peak = lambda: int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])\n"
        "before = peak(); core.read_image(sys.argv[1]); print((peak() - before) // 1000)"
    )
    image = Image.open(io.BytesIO(photo(2016, 1512).content)).resize((8064, 6048))
    with tempfile.TemporaryDirectory() as folder:
        for path in (Path(folder, f"photo.{suffix}") for suffix in ("jpg", "png", "webp")):
            image.save(path, compress_level=1, method=0)
            rise = subprocess.check_output([sys.executable, "-c", script, path], cwd=ROOT)
            print(f"48 megapixels as {path.suffix}: {int(rise)} MB more")


def commands():
    def python(*arguments):
        return lambda: subprocess.run(
            [sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True
        )

    compare("--help", python("-m", "core", "--help"), "bare Python", python("-c", "pass"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.jpg").write_bytes(photo(4032, 3024).content)
        Path(folder, "w.mat").write_bytes(weights_file(core.load_model("network"), ".mat"))
        Path(folder, "d.csv").write_bytes(kaggle(core.load_digits("full")[:42_000]).content)
        for line in (
            ["train"],
            ["train", "--data", Path(folder, "d.csv")],
            ["score", Path(folder, "w.mat")],
            ["read", Path(folder, "a.jpg")],
            ["read", *[Path(folder, "a.jpg")] * 20],
            ["check", ROOT / "tests/solutions/tutorial_form.py"],
        ):
            name = " ".join(getattr(part, "name", part) for part in line[:3])
            compare(
                name,
                python("-m", "core", *line),
                "importing SciPy",
                python("-c", "import scipy.linalg"),
                3,
            )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        for section in (
            solver,
            large,
            teaching,
            same_accuracy,
            networks,
            files,
            photo_memory,
            commands,
        ):
            if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
                section()
