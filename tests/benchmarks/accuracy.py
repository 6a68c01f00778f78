"""How well the models read: `python -m tests.benchmarks.accuracy`.

Pen strokes and photos are measured when DIGIT_LAB_SAMPLES names their folder.
"""

import csv
import os
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

import core
from tests.support.paper import page, saved
from tests.support.pen import number, pendigits, place, scribble


def models():
    course, test = core.load_digits(), core.load_digits("test")
    named = {
        "one-vs-all": core.train_one_vs_all(course.X, course.y).model,
        "quadratic": core.train_quadratic(course.X, course.y).model,
        "network": core.load_model("network"),
        "convnet": core.load_model("convnet"),
    }
    return {
        f"{name}, {part}": core.evaluate(model, digits).accuracy
        for name, model in named.items()
        for part, digits in (("course", course), ("test", test))
    }


def pen(samples):
    rng, digits = np.random.default_rng(0), pendigits(samples / "pendigits-test.jsonl.gz")
    readings = [core.read_strokes(strokes) for strokes, _ in digits]
    fours = [[digits[i] for i in rng.choice(len(digits), 4)] for _ in range(1_000)]
    return {
        "single digits": np.mean(
            [r.text == str(d) for r, (_, d) in zip(readings, digits, strict=True)]
        ),
        "real digits doubted": np.mean([reading.doubt for reading in readings]),
        "four-digit numbers": np.mean(
            [
                core.read_strokes(number([s for s, _ in four], rng)).text
                == "".join(str(d) for _, d in four)
                for four in fours
            ]
        ),
        "scribbles doubted": np.mean([core.read_strokes(scribble(rng)).doubt for _ in range(300)]),
    }


def drawings(samples):
    """Every third pen digit, as a black-on-white PNG with a pen of random width."""
    rng, right = np.random.default_rng(0), []
    for strokes, digit in pendigits(samples / "pendigits-test.jsonl.gz")[::3]:
        image = page(place(strokes, 50, 140, 170), (280, 280), rng.uniform(2, 18), "black", "white")
        right.append(core.read_image(saved(image)).text == str(digit))
    return {"single digits": np.mean(right)}


def photos(samples):
    singles, matched, characters = [], 0, 0
    for row in csv.DictReader((samples / "photos" / "index.csv").read_text("utf-8").splitlines()):
        if row["upright"] == "yes":
            text = core.read_image(samples / "photos" / row["file"]).text.replace("\n", "")
            truth = row["digits"].replace("-", "")
            if len(truth) == 1:
                singles.append(text == truth)
            else:
                matched += sum(
                    b.size for b in SequenceMatcher(None, truth, text).get_matching_blocks()
                )
                characters += max(len(truth), len(text))
    return {"single digits": np.mean(singles), "characters on pages": matched / characters}


if __name__ == "__main__":
    measured = {"models": models()}
    if folder := os.environ.get("DIGIT_LAB_SAMPLES"):
        measured |= {each.__name__: each(Path(folder)) for each in (pen, drawings, photos)}
    for group, figures in measured.items():
        for name, share in figures.items():
            print(f"{group}: {name:<24} {share:.2%}")
