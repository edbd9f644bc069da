"""Lets a process read its own /proc/self/maps under Landlock, which shows nothing else of /proc.

The C library reads that file to find the main thread's stack; Mono and D cannot start without it.
A filter cannot read a path. But the library passes a constant, whose place within its page is the
same in every process, so the filter sends those few calls to the warden, which reads the path.
"""

from __future__ import annotations

PATH = b"/proc/self/maps\0"
WITHIN_PAGE = 0xFFF


def places() -> tuple[int, ...]:
    """Where, within a page, this host's C library keeps the path."""
    with open(PATH[:-1], "rb") as maps:
        files = {line.split(None, 5)[-1].strip() for line in maps if b"/libc" in line}
    found = set()
    for name in files:
        if name.rpartition(b"/")[2].startswith((b"libc.so", b"libc-")):
            with open(name, "rb") as file:
                data = file.read()
            at = -1
            while (at := data.find(PATH, at + 1)) >= 0:
                found.add(at & WITHIN_PAGE)
    return tuple(sorted(found))
