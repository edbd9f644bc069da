"""The few system calls that Python's standard library lacks."""

from __future__ import annotations

import ctypes
import os

SET_PARENT_DEATH_SIGNAL = 1
SET_DUMPABLE = 4
SET_SECURE_BITS = 28
SET_CHILD_SUBREAPER = 36
SET_NO_NEW_PRIVILEGES = 38
AMBIENT_CAPABILITIES = 47
NO_SETUID_FIXUP = 4

libc = ctypes.CDLL(None, use_errno=True)


def _checked(what: str, result: int) -> int:
    if result < 0:
        error = ctypes.get_errno()
        raise OSError(error, f"{what}: {os.strerror(error)}")
    return result


def syscall(what: str, number: int, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(a) if isinstance(a, int) else a for a in (number, *arguments)]
    return _checked(what, libc.syscall(*words))


def prctl(option: int, first: int, second: int = 0) -> None:
    words = [ctypes.c_ulong(word) for word in (first, second, 0, 0)]
    _checked(f"prctl {option}", libc.prctl(option, *words))


def address(data: bytes) -> int:
    """Where `data` is in memory, for as long as the caller keeps it."""
    return ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0
