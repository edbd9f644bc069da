"""Runs the tests on a solution that is in another process.

Its last message is a list, where all others are tuples: empty if the tests ran to their end, or
else the exception's name, its built-in base, its message, the line of the tests, and whether the
solution raised it.
"""

import sys

from codec import fix_chance
from wire import Peer, Remote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# From a callback or a generator of the tests, these would lead to the tests themselves.
HIDDEN = ("_", "gi_", "cr_", "ag_", "tb_", "f_", "format", "mro")


class Tests(Peer):
    def perform(self, operation: str, args: "Any", kwargs: "Any") -> object:
        if operation in ("getattr", "setattr"):
            name = args[1]
            if type(name) is not str or name.startswith(HIDDEN) or type(args[0]) is type(sys):
                raise AttributeError(name)
        return super().perform(operation, args, kwargs)


def report(error: BaseException) -> "list[object]":
    line = 0
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == "<tests>":
            line = trace.tb_lineno
        trace = trace.tb_next
    remote = vars(error).get("remote")
    name = type(error).__name__
    return [*(remote or (name, name, str(error)[:500])), line, remote is not None]


def stand_in(peer: Peer, name: str) -> object:
    """A true function where the prompt has one, so that tests can inspect it as such."""
    remote = Remote(peer, name)
    declared = peer.scope.get(name)
    if type(declared) is not type(stand_in):
        return remote

    def function(*args: object, **kwargs: object) -> object:
        return remote(*args, **kwargs)

    function.__name__, function.__doc__ = name, declared.__doc__
    return function


def main() -> None:
    peer = Tests()
    preamble, tests, names = peer.receive([])
    module = sys.modules["tests"] = type(sys)("tests")
    peer.scope = vars(module)
    try:
        fix_chance(tests)
        exec(compile(preamble, "<prompt>", "exec"), peer.scope)
        peer.scope.update({name: stand_in(peer, name) for name in names})
        exec(compile(tests, "<tests>", "exec"), peer.scope)
    except MemoryError:
        raise
    except BaseException as error:
        peer.send(report(error))
    else:
        peer.send([])


main()
