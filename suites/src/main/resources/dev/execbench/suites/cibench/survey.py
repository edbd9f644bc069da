"""Describes a CSV file's columns, for drafting a notebook about it."""

# mypy: disable-error-code="import-not-found,import-untyped"
import json

import pandas as pd


def survey(file: str) -> None:
    table = pd.read_csv(file)
    found: dict[str, object] = {"file": file, "columns": table.dtypes.astype(str).to_dict()}
    numbers = table.select_dtypes("number")
    # The last column of numbers is seldom a row number, as the first often is.
    for name in numbers:
        if numbers[name].nunique() > 1:
            found["number"] = name
    for name in table:
        if name not in numbers and 2 <= table[name].nunique() <= 20:
            found.setdefault("category", name)
    print(json.dumps(found))
