"""Checks the syntax tree of an answer against lists of what it may hold."""

import _ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Refused(Exception):
    """The answer breaks a rule. The message completes the sentence "The answer ..."."""


def parse(answer: str) -> "Any":
    return compile(answer.strip(), "<answer>", "eval", _ast.PyCF_ONLY_AST).body  # type: ignore[attr-defined]


def evaluate(node: "Any", scope: "dict[str, Any]") -> "Any":
    return eval(compile(_ast.Expression(node), "<answer>", "eval"), scope)


def walk(root: "Any", allowed: str) -> "list[Any]":
    """Every node under `root`. Each must be of a type, or a family of types, in `allowed`."""
    kinds = tuple(getattr(_ast, name) for name in allowed.split())
    nodes = [root]
    for node in nodes:
        if not isinstance(node, kinds):
            raise Refused(f"may not use {type(node).__name__}")
        for field in node._fields:
            child = getattr(node, field, None)
            for item in child if type(child) is list else [child]:
                if isinstance(item, _ast.AST):
                    nodes.append(item)
    return nodes
