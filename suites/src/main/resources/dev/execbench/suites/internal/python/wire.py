"""Lets two processes use each other's objects, with nothing but data passing between them.

A message is a line that holds a tuple: a request `(operation, args, kwargs)`, or an answer,
`("return", value, changes)` or `("raise", (name, base, message), changes)`. The host reads each
line and writes it anew, so what arrives is surely data. A value with no literal is a handle:

    handle("copy", type, state)          a standard type that is rebuilt on arrival
    handle("type", name)                 a built-in type itself, such as int
    handle("mine", key, name, data)      the sender's object; `data` if it extends a built-in type
    handle("yours", key)                 the receiver's object, coming home
    handle("argument", index)            a container among the arguments of the call being answered
"""

import builtins
import os

from codec import encode, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OPERATIONS: "dict[str, Any]" = {
    "call": lambda function, /, *args, **kwargs: function(*args, **kwargs),
    "getitem": lambda target, key: target[key],
    "setitem": lambda target, key, value: target.__setitem__(key, value),
    **{f.__name__: f for f in (getattr, setattr, iter, next, len, bool, str, repr)},
}
DATA = (int, float, str, bytes, bytearray, list, tuple, dict, set, frozenset)
TYPES = {kind.__name__: kind for kind in (*DATA, bool, complex, type(None))}
# For each type that is copied: its arguments, given an instance.
COPIED: "dict[str, Any]" = {
    "builtins.range": lambda v: (v.start, v.stop, v.step),
    "builtins.dict_keys": lambda v: (dict.fromkeys(v),),
    "builtins.dict_items": lambda v: (dict(v),),
    "collections.Counter": lambda v: (dict(v),),
    "collections.OrderedDict": lambda v: (list(v.items()),),
    "collections.deque": lambda v: (list(v), v.maxlen),
    "datetime.date": lambda v: (v.year, v.month, v.day),
    "datetime.timedelta": lambda v: (v.days, v.seconds, v.microseconds),
    "decimal.Decimal": lambda v: (str(v),),
    "fractions.Fraction": lambda v: (v.numerator, v.denominator),
}


def rebuild(kind: str, state: "Any") -> object:
    if kind not in COPIED:
        raise TypeError(f"{kind} is not a type that is copied")
    module, name = kind.split(".")
    if name.startswith("dict_"):
        return getattr(dict(*state), name[len("dict_") :])()
    return getattr(__import__(module), name)(*state)


def members(container: "Any") -> "list[Any]":
    return [*container, *container.values()] if isinstance(container, dict) else [*container]


def containers(root: object, skip: "Any" = ()) -> "list[Any]":
    """The mutable containers under `root`, in an order that a copy of it shares."""
    queue, found = [root], []
    for value in queue:
        if id(value) in skip:
            continue
        if isinstance(value, (list, dict, set, bytearray)) or type(value).__name__ == "deque":
            found.append(value)
        # The bound ends a cycle, which is too deep to be sent anyway.
        if isinstance(value, (list, dict, tuple)) and len(queue) < 1_000_000:
            queue.extend(members(value))
    return found


class Argument(int):
    """The index of a container among a call's arguments."""


def refer(value: "Any", known: "dict[int, int]", path: "tuple[int, ...]" = ()) -> "Any":
    """`value`, with the containers that the caller has already replaced by their indexes."""
    if id(value) in known:
        return Argument(known[id(value)])
    if not known or type(value) not in (list, tuple, dict) or id(value) in path:
        return value
    inner = (*path, id(value))
    if type(value) is dict:
        return {key: refer(item, known, inner) for key, item in value.items()}
    return type(value)([refer(item, known, inner) for item in value])


class Remote:
    """An object of the other process. It has no comparisons, so it equals only itself."""

    _peer: "Peer"

    def __init__(self, peer: "Peer", key: object) -> None:
        vars(self).update(_peer=peer, _key=key)

    def __call__(self, /, *args: object, **kwargs: object) -> "Any":
        return self._peer.ask("call", self, *args, **kwargs)


def forward(operation: str) -> "Any":
    return lambda self, *args: self._peer.ask(operation, self, *args)


for operation in OPERATIONS.keys() - {"call"}:
    setattr(Remote, f"__{operation}__", forward(operation))


class Peer:
    """One end of the conversation. It takes over the standard streams."""

    def __init__(self) -> None:
        self.lines = open(os.dup(0), "rb")  # noqa: SIM115
        self.channel = open(os.dup(1), "wb")  # noqa: SIM115
        empty, writer = os.pipe()
        os.close(writer)
        os.dup2(empty, 0)
        os.dup2(2, 1)
        self.lent: dict[object, object] = {}
        self.keys: dict[int, int] = {}
        self.borrowed: dict[object, Remote] = {}
        self.scope: dict[str, Any] = {}
        # What came home in the last message: to its sender that was a handle, and no container.
        self.home: set[int] = set()

    def send(self, message: object) -> None:
        self.channel.write(encode(message, self.describe).encode() + b"\n")
        self.channel.flush()

    def describe(self, value: "Any", path: "tuple[int, ...]") -> str:
        kind = type(value)
        name = f"{kind.__module__}.{kind.__name__}"
        inner, shallow = (*path, id(value)), id(value) not in path and len(path) < 80
        if kind is Argument:
            return f"handle('argument',{int(value)})"
        if kind is type and value in TYPES.values():
            return f"handle('type',{value.__name__!a})"
        if kind is Remote:
            return f"handle('yours',{value._key!a})"
        if shallow and name in COPIED:
            return f"handle('copy',{name!a},{encode(COPIED[name](value), self.describe, inner)})"
        if shallow and kind.__module__ == "numpy" and getattr(value, "shape", None) == ():
            return encode(value.item(), self.describe, inner)
        key = self.keys.setdefault(id(value), len(self.keys))
        self.lent[key] = value
        data = encode(plain(value) if shallow else None, self.describe, inner)
        return f"handle('mine',{key},{kind.__name__!a},{data})"

    def receive(self, arguments: "list[Any]") -> "Any":
        line = self.lines.readline()
        if not line:
            os._exit(0)
        self.home = set()
        handles: dict[str, Any] = {
            "copy": rebuild,
            "mine": self.borrow,
            "yours": self.welcome,
            "type": TYPES.__getitem__,
            "argument": arguments.__getitem__,
        }
        return eval(line, {"handle": lambda kind, *details: handles[kind](*details)})

    def welcome(self, key: object) -> object:
        value = self.own(key)
        self.home.add(id(value))
        return value

    def own(self, key: object) -> object:
        return self.lent[key]

    def borrow(self, key: object, name: str, data: "Any") -> object:
        if key not in self.borrowed:
            self.borrowed[key] = Remote(self, key)
        remote: Any = self.borrowed[key]
        if type(data) not in DATA:
            return remote
        # As a named tuple is: compared as its data, and asked for anything more.
        extras = {
            "__getattr__": lambda _, attribute: getattr(remote, attribute),
            "__missing__": lambda _, item: remote[item],
        }
        return type(name, (type(data),), extras)(data)

    def ask(self, operation: str, /, *args: object, **kwargs: object) -> "Any":
        """Has the other side do something, and serves its requests until it has."""
        arguments = containers((args, tuple(kwargs.values())))
        self.send((operation, args, kwargs))
        message = self.receive(arguments)
        while message[0] not in ("return", "raise"):
            self.answer(*message)
            message = self.receive(arguments)
        outcome, value, changes = message
        for container, contents in changes:
            container.clear()
            (container.update if isinstance(container, (dict, set)) else container.extend)(contents)
        if outcome == "raise":
            raise self.exception(operation, *value)
        return value

    def exception(self, operation: str, name: str, base: str, message: str) -> Exception:
        known = getattr(builtins, base, None)
        # A stray StopIteration would end a loop over test cases as if all had been tried.
        stray = known is StopIteration and operation != "next"
        if stray or not (isinstance(known, type) and issubclass(known, Exception)):
            known = RuntimeError
        shared = self.scope.get(name)
        kind: Any = shared if isinstance(shared, type) and issubclass(shared, known) else known
        error: Exception = kind.__new__(kind)
        error.args = (message,)
        vars(error)["remote"] = (name, known.__name__, message)
        return error

    def answer(self, operation: str, args: "Any", kwargs: "Any") -> None:
        arguments = containers((args, tuple(kwargs.values())), self.home)
        before = [members(container) for container in arguments]
        try:
            outcome, value = "return", self.perform(operation, args, kwargs)
        except MemoryError:
            raise
        except Exception as error:
            base = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
            outcome, value = "raise", (type(error).__name__, base.__name__, str(error)[:2000])
        known = {id(container): index for index, container in enumerate(arguments)}
        changes = [
            (
                Argument(index),
                refer((dict if isinstance(container, dict) else list)(container), known),
            )
            for index, container in enumerate(arguments)
            if list(map(id, members(container))) != list(map(id, before[index]))
        ]
        self.send((outcome, refer(value, known), changes))

    def perform(self, operation: str, args: "Any", kwargs: "Any") -> object:
        return OPERATIONS[operation](*args, **kwargs)
