"""Loads a solution, and then does with it what the tests ask. It never sees them."""

import sys

from codec import encode_error, fix_chance
from wire import Peer


class Solution(Peer):
    def own(self, key: object) -> object:
        """A key that is text names a global of the solution."""
        return self.scope[key] if isinstance(key, str) else self.lent[key]


def main() -> None:
    peer = Solution()
    preamble, code, names = peer.receive([])
    module = sys.modules["solution"] = type(sys)("solution")
    peer.scope = vars(module)
    try:
        fix_chance(preamble + code)
        exec(compile(preamble, "<prompt>", "exec"), peer.scope)
        exec(compile(code, "<solution>", "exec"), peer.scope)
        for name in names:
            if name not in peer.scope:
                raise NameError(f"name {name!r} is not defined")
    except BaseException as error:
        peer.channel.write(encode_error(error).encode() + b"\n")
        peer.channel.flush()
        return
    peer.send(None)
    while True:
        peer.answer(*peer.receive([]))


main()
