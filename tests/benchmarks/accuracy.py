"""How well the models read: `python -m tests.benchmarks.accuracy`.

Pen strokes and photos are measured when DIGIT_LAB_SAMPLES names their folder.
"""

import csv
import os
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from PIL import Image, ImageStat

import core
from tests.support.paper import heic, page, saved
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
            text = core.read_image(samples / "photos" / row["file"]).best_guess.replace("\n", "")
            truth = row["digits"].replace("-", "")
            if len(truth) == 1:
                singles.append(text == truth)
            else:
                matched += sum(
                    b.size for b in SequenceMatcher(None, truth, text).get_matching_blocks()
                )
                characters += max(len(truth), len(text))
    return {"single digits": np.mean(singles), "characters on pages": matched / characters}


def resaved(samples):
    """Right means every digit in its row, with no doubt. The index does not record spaces."""
    results = defaultdict(list)
    for row in csv.DictReader((samples / "photos" / "index.csv").read_text("utf-8").splitlines()):
        if row["upright"] != "yes":
            continue
        original = Image.open(samples / "photos" / row["file"]).convert("RGBA")
        is_light = ImageStat.Stat(original.convert("L"), original.getchannel("A")).mean[0] > 128
        image = Image.new("RGB", original.size, "black" if is_light else "white")  # behind the ink
        image.paste(original, mask=original)
        image.thumbnail((2000, 2000))
        copies = [
            ("JPEG 50", saved(image, "JPEG", quality=50)),
            ("dimmed", saved(image.point(lambda value: value * 0.4), "JPEG", quality=85)),
            ("HEIC", heic(image)),
        ]
        kind = "page" if len(row["digits"]) > 1 else "lone digit"
        for degrees in (90, -90):
            sideways = saved(image.rotate(degrees, expand=True), "JPEG", quality=90)
            copies.append((f"{kind} on its side", sideways))
        for name, file in copies:
            try:
                reading = core.read_image(file)
                right = reading.text.replace(" ", "") == row["digits"].replace("-", "\n")
                result = right, not right and not reading.doubt
            except core.InputError:
                result = False, False
            results[name].append(result)
            if name != "lone digit on its side":
                results["all but lone digits on their side"].append(result)
    return {
        f"{name} ({len(found)}), {what}": share
        for name, found in results.items()
        for what, share in zip(("right", "sure and wrong"), np.mean(found, axis=0), strict=True)
    }


if __name__ == "__main__":
    measured = {"models": models()}
    if folder := os.environ.get("DIGIT_LAB_SAMPLES"):
        measured |= {each.__name__: each(Path(folder)) for each in (pen, drawings, photos, resaved)}
    for group, figures in measured.items():
        for name, share in figures.items():
            print(f"{group}: {name:<24} {share:.2%}")
