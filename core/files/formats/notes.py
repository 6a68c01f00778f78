"""What a file says in words about the network that it holds."""

import re

Notes = dict[str, str]

ACTIVATION, OUTPUT = "activation", "output_activation"
CONVENTIONS, COURSE = "conventions", "course"  # an export needs no guess at all
LAYERS = "layer_count"  # so that part of an export is not taken for all of it
KERAS = "keras"  # marks the Thetas of one Keras model, which come in order
TAKES_BYTES = "takes_bytes"  # its first layer scales its inputs down from 0 to 255
NAMES = {
    ACTIVATION: ACTIVATION,
    OUTPUT: OUTPUT,
    CONVENTIONS: CONVENTIONS,
    LAYERS: LAYERS,
    "out_activation_": OUTPUT,  # scikit-learn's name
}
LONGEST = 40  # characters of a note that are kept
COMMENT = re.compile(rf"[#%] *({'|'.join(NAMES)}): *(\w+)")


def note(name: str, text: str) -> Notes:
    """Nothing, if the name is not one that we know."""
    text = text.strip().lower()[:LONGEST]
    return {NAMES[name]: "sigmoid" if text == "logistic" else text} if name in NAMES else {}


def in_comments(lines: list[str]) -> Notes:
    found: Notes = {}
    for match in filter(None, map(COMMENT.match, lines)):
        found |= note(*match.groups())
    return found


def as_comments(notes: Notes) -> str:
    return "\n".join(f"# {name}: {text}" for name, text in notes.items())
