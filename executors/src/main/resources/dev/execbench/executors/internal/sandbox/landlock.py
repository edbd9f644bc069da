"""Limits a process to the files that it is shown."""

from __future__ import annotations

import os
import stat
import struct

import linux

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIRECTORY = 1, 2, 4, 8
_TRUNCATE, _DEVICE_IOCTL = 1 << 14, 1 << 15
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE | _DEVICE_IOCTL
_READ = _EXECUTE | _READ_FILE | _READ_DIRECTORY
_FILE_SYSTEM_RIGHTS_BY_ABI = (0, 13, 14, 15, 15, 16)


def abi() -> int:
    return linux.syscall("Landlock", _CREATE_RULESET, None, 0, 1)


def restrict(version: int, readable: list[str], writable: list[str]) -> None:
    """Denies all else, by the features of ABI `version`, to this process and its children."""
    handled = (1 << _FILE_SYSTEM_RIGHTS_BY_ABI[min(version, 5)]) - 1
    # The filter already stops these. A second lock costs nothing where the kernel has one.
    tcp = 3 if version >= 4 else 0
    signals_and_abstract_sockets = 3 if version >= 6 else 0
    attributes = struct.pack("QQQ", handled, tcp, signals_and_abstract_sockets)
    ruleset = linux.syscall("Landlock", _CREATE_RULESET, attributes, len(attributes), 0)
    for paths, rights in ((readable, _READ), (writable, handled)):
        for path in paths:
            fd = os.open(path, os.O_PATH)
            fitting = handled if stat.S_ISDIR(os.fstat(fd).st_mode) else handled & _FILE_RIGHTS
            rule = struct.pack("=Qi", rights & fitting, fd)
            linux.syscall(f"Landlock rule for {path}", _ADD_RULE, ruleset, 1, rule, 0)
            # A rule holds an inode, and /proc makes new ones for files that nobody has open.
            if not path.startswith("/proc/"):
                os.close(fd)
    linux.syscall("Landlock", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
