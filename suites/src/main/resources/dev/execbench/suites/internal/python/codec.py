"""Writes values in the form that dev.execbench.value.Value reads.

Every check loads this, so it imports only what the interpreter has loaded already.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Describe = Callable[[Any, tuple[int, ...]], str]


def plain(value: "Any") -> "Any":
    """The built-in value under an instance of a subclass, read past its overrides; or None."""
    kind = type(value)
    base: Any
    for base in (str, bytes, bytearray, list, tuple):
        if issubclass(kind, base):
            return base.__getitem__(value, slice(None))
    for base in (int, float):
        if issubclass(kind, base):
            return base.__mul__(value, 1)
    for base in (set, frozenset):
        if issubclass(kind, base):
            return base(base.__iter__(value))
    return dict(dict.items(value)) if issubclass(kind, dict) else None


def opaque(value: object, path: "tuple[int, ...]") -> str:
    """An object of a type that has no literal: its data if it has any, or else a handle."""
    data = plain(value)
    if data is None or id(value) in path or len(path) > 90:
        return f"handle({type(value).__name__!a})"
    return encode(data, opaque, (*path, id(value)))


def encode(value: "Any", other: "Describe" = opaque, path: "tuple[int, ...]" = ()) -> str:
    """One line of ASCII. `path` has the containers around `value`, to stop at a cycle."""
    kind = type(value)
    if kind is str or kind is bool or value is None or kind is bytes:
        return ascii(value)
    if kind is int:
        return repr(value) if value.bit_length() < 2000 else hex(value)
    if kind is float:
        return repr(value) if value - value == 0 else f"float('{value}')"
    if id(value) in path or len(path) > 90:
        return other(value, path)
    inner = (*path, id(value))
    if kind is list:
        return "[" + ",".join([encode(item, other, inner) for item in value]) + "]"
    if kind is tuple:
        return "(" + "".join([encode(item, other, inner) + "," for item in value]) + ")"
    if kind is dict:
        pairs = [encode(k, other, inner) + ":" + encode(v, other, inner) for k, v in value.items()]
        return "{" + ",".join(pairs) + "}"
    if kind is set:
        return "{" + ",".join([encode(v, other, inner) for v in value]) + "}" if value else "set()"
    if kind is frozenset:
        return f"frozenset({encode(set(value), other, inner) if value else ''})"
    if kind is complex:
        return f"complex({encode(value.real)},{encode(value.imag)})"
    if kind is bytearray:
        return f"bytearray({bytes(value)!a})"
    return other(value, path)


def encode_error(error: BaseException) -> str:
    """An exception as data. Running out of memory is left for the executor to report."""
    if isinstance(error, MemoryError):
        raise error
    try:
        message = str(error)[:500]
    except Exception:
        message = ""
    return f"raised({type(error).__name__!a},{message!a})"


def fix_chance(source: str) -> None:
    """Seeds the random module for code that may use it, so that no verdict depends on luck."""
    if "random" in source:
        __import__("random").seed(0)


def serve(work: "Callable[[str], str]") -> None:
    """Answers the job on standard input with one line. Prints go to standard error."""
    chunks = []
    while chunk := os.read(0, 16384):
        chunks.append(chunk)
    channel = os.dup(1)
    os.dup2(2, 1)
    try:
        line = work(b"".join(chunks).decode())
    except BaseException as error:
        line = encode_error(error)
    data = line.encode() if len(line) <= 1 << 20 else b"handle('too large to compare')"
    while data:
        data = data[os.write(channel, data) :]
