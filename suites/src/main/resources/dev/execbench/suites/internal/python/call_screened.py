"""Makes the call that an input answer writes, where its arguments are not all literals.

The answer's expressions run in the process that reports the result, so they get no way to reach
it: no module, no frame, no dunder, no class of their own, and only a copy of the code's globals.
"""

import _ast
import builtins

from codec import encode, serve
from screen import Refused, evaluate, parse, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NODES = """Constant List Tuple Set Dict Name Load Store Call keyword Starred BinOp UnaryOp BoolOp
    Compare IfExp operator unaryop boolop cmpop Lambda arguments arg ListComp SetComp DictComp
    GeneratorExp comprehension Subscript Slice Attribute JoinedStr FormattedValue"""
FUNCTIONS = """abs all any ascii bin callable chr divmod enumerate filter format hash hex isinstance
    iter len map max min next object oct ord pow print repr reversed round slice sorted sum zip"""
DATA = (bool, bytearray, bytes, complex, dict, float, frozenset, int, list, range, set, str, tuple)


def type_of(value: object) -> type:
    """Stands in for type(), which can also make classes and lead to the interpreter's own."""
    if value is not None and type(value) not in DATA:
        raise Refused("may take the type only of data")
    return type(value)


def screen(parts: "list[Any]", names: "set[str]") -> None:
    nodes = [node for part in parts for node in walk(part, NODES)]
    bound = {node.arg for node in nodes if isinstance(node, _ast.arg)}
    for node in nodes:
        if isinstance(getattr(node, "ctx", None), _ast.Store):
            if isinstance(node, (_ast.Attribute, _ast.Subscript)):
                raise Refused("may not assign to an attribute or an item")
            if isinstance(node, _ast.Name):
                bound.add(node.id)
    for node in nodes:
        if isinstance(node, _ast.Attribute):
            if node.attr.startswith("_") or not any(node.attr in dir(kind) for kind in DATA):
                raise Refused(f"may not use the attribute {node.attr}")
        elif isinstance(node, _ast.Name):
            known = node.id in names or node.id in bound
            if node.id.startswith("__") or not known:
                raise Refused(f"may not use the name {node.id}")


def load(code: str) -> "dict[str, Any]":
    scope: dict[str, Any] = {}
    exec(code, scope)
    return scope


def lendable(scope: "dict[str, Any]", function: str) -> "dict[str, Any]":
    """The code's data, and the functions that it defines itself, but for the one under test."""
    return {
        name: value
        for name, value in scope.items()
        if name != function
        and not name.startswith("__")
        and (value is None or type(value) in DATA or getattr(value, "__globals__", None) is scope)
    }


def call(function: str, answer: str, code: str) -> str:
    tree = parse(answer)
    if not isinstance(tree, _ast.Call) or getattr(tree.func, "id", None) != function:
        raise Refused(f"must be one call of {function}")
    allowed = {name: getattr(builtins, name) for name in FUNCTIONS.split()}
    allowed.update({kind.__name__: kind for kind in DATA}, type=type_of)
    real = load(code)
    copies = lendable(load(code), function)
    screen([*tree.args, *tree.keywords], {*allowed, *copies})

    # A global that is passed whole is the real one, since the function may notice the difference.
    scope = {**copies, "__builtins__": allowed, function: real[function]}
    for node in [*tree.args, *(keyword.value for keyword in tree.keywords)]:
        if isinstance(node, _ast.Name) and node.id in copies:
            scope["__" + node.id] = real[node.id]
            node.id = "__" + node.id
    # Under a name that no answer may use, so that shadowing one `f` does not unlock another.
    scope["__"] = scope.pop(function)
    tree.func.id = "__"  # type: ignore[attr-defined]

    before = encode(copies)
    result = encode(evaluate(tree, scope))
    if encode(copies) != before:
        raise Refused("may not change the code's globals")
    return result


def work(job: str) -> str:
    try:
        return call(*eval(job))
    except Refused as refusal:
        return f"refused {refusal}"


serve(work)
