"""Checks a notebook against Jupyter's schema, and prints the types of its cells and outputs."""

# mypy: disable-error-code="import-not-found"
import sys
import warnings

import nbformat

warnings.simplefilter("error")
notebook = nbformat.read(sys.argv[1], as_version=nbformat.NO_CONVERT)
nbformat.validate(notebook)
for cell in notebook.cells:
    kinds = ",".join(output.output_type for output in cell.get("outputs", ()))
    print(f"{cell.cell_type}:{kinds}", end=" ")
