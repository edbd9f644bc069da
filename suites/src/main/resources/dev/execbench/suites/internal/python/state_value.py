"""Evaluates an output answer that is not a plain literal. It never sees the function."""

import builtins

from codec import encode, serve
from screen import Refused, evaluate, parse, walk

NODES = "Constant List Tuple Set Dict Name Load Call keyword BinOp UnaryOp operator UAdd USub"
NAMES = "bytearray bytes complex dict float frozenset list range set tuple"


def state(job: str) -> str:
    scope = {name: getattr(builtins, name) for name in NAMES.split()}
    tree = parse(eval(job))
    try:
        for node in walk(tree, NODES):
            if type(node).__name__ == "Name" and node.id not in scope:
                raise Refused(f"may not use the name {node.id}")
    except Refused as refusal:
        return f"refused must state a value, and {refusal}"
    return encode(evaluate(tree, {"__builtins__": scope}))


serve(state)
