"""A clean CSV file, saved again in the ways that people and their programs do."""

import io

import pandas as pd


def as_csv(table):
    return "".join(",".join(map(repr, row)) + "\n" for row in table.tolist())


def through_pandas(text, **options):
    table = pd.read_csv(io.StringIO(text), header=None, dtype=str)
    return table.set_axis(range(len(table) + 4, 4, -1)).to_csv(**options)


RESAVED = {
    "clean": lambda text: text,
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", "  "),
    "comma and space": lambda text: text.replace(",", ", "),
    "quoted": lambda text: "".join('"' + row.replace(",", '","') + '"\n' for row in text.split()),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "CRLF and trailing commas": lambda text: text.replace("\n", ",\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "title": lambda text: ("Données, exercice 3\n\n" + text).encode("cp1252"),
    "counts": lambda text: f"{len(text.split())},{text.split()[0].count(',') + 1}\n{text}",
    "blank rows": lambda text: text.replace("\n", "\n\n,,,\n"),
    "pandas header": lambda text: through_pandas(text, index=False),
    "pandas header and index": through_pandas,
    "a column of notes": lambda text: text.replace("\n", ",checked\n"),
}
