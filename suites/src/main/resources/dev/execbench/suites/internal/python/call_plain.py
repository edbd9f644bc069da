"""As call.py, for the usual case: a small result of built-in types. Otherwise it says nothing.

A check's cost is mostly the memory pages that it touches, and merely loading the codec touches a
sixth of them.
"""

import marshal
import os

channel = os.dup(1)
os.dup2(2, 1)
chunks = []
while chunk := os.read(0, 16384):
    chunks.append(chunk)
try:
    name, arguments, code = b"".join(chunks).decode().split("\n", 2)
    scope: dict = {}  # type: ignore[type-arg]
    exec(code, scope)
    value = scope[name](*eval(arguments, {}))
    # marshal takes exact built-in types only.
    if len(marshal.dumps(value)) < 4096 and len(line := ascii(value)) < 4096:
        os.write(channel, line.encode())
finally:
    os._exit(0)
