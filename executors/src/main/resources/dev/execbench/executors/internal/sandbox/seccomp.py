"""Builds the system call filter, which the fork server installs once for all its checks."""

from __future__ import annotations

import errno
import os
import struct

import linux
import own_maps
import syscalls

SIGNAL_CALLS = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")
SOCKET_CALLS = ("bind", "connect")
METADATA_CALLS = ("chmod", "fchmod", "fchmodat", "utimensat")

_LOAD, _AND, _RETURN = 0x20, 0x54, 0x06
_IF_EQUAL, _IF_ABOVE, _IF_ANY_BIT = 0x15, 0x25, 0x45
_NEW_NAMESPACE = 0x7E020000
_TERMINAL_QUERIES_AND_FD_FLAGS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
_SETOWN_SETOWN_EX_SETLEASE = (8, 15, 1024)
_UNIX, _STREAM, _SEQPACKET = 1, 1, 5


def _op(code: int, operand: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, operand)


def _fail(error: int) -> bytes:
    return _op(_RETURN, 0x50000 | error)


def _argument(index: int, mask: int = 0xFFFFFFFF) -> bytes:
    """Loads an argument's low half: the kernel ignores the high half of all that we test."""
    return _op(_LOAD, 16 + 8 * index) + _op(_AND, mask)


def _if(test: int, operand: int, then: bytes) -> bytes:
    return _op(test, operand, 0, len(then) // 8) + then


def _if_among(values: tuple[int, ...], then: bytes) -> bytes:
    return b"".join(_if(_IF_EQUAL, value, then) for value in values)


_ALLOW = _op(_RETURN, 0x7FFF0000)
_ASK_WARDEN = _op(_RETURN, 0x7FC00000)
_DENY = _fail(errno.EPERM)


def _no_truncating_read(flags: int) -> bytes:
    # Landlock before ABI 3 takes O_RDONLY | O_TRUNC for a read.
    return _argument(flags, os.O_ACCMODE | os.O_TRUNC) + _if(_IF_EQUAL, os.O_TRUNC, _DENY) + _ALLOW


def _own_maps() -> bytes:
    plain_read = _argument(2) + _if(_IF_EQUAL, os.O_RDONLY | os.O_CLOEXEC, _ASK_WARDEN)
    then = plain_read + _no_truncating_read(2)
    return _argument(1, own_maps.WITHIN_PAGE) + _if_among(own_maps.places(), then)


def _local_socket_rules(inside_only: bytes) -> dict[str, bytes]:
    stream_only = _argument(1, 0xF) + _if(_IF_EQUAL, _STREAM, _ALLOW) + _DENY
    return {
        "socket": _argument(0) + _if(_IF_EQUAL, _UNIX, stream_only) + _DENY,
        **dict.fromkeys(SOCKET_CALLS, inside_only),
        **dict.fromkeys(("listen", "accept", "accept4"), _ALLOW),
    }


def _rules(mediated: bool, sockets: bool) -> dict[str, bytes]:
    only_on_itself = _argument(0) + _if(_IF_EQUAL, 0, _ALLOW) + _DENY
    # Groups hold the fork server, and in a namespace of its own it is process 1.
    not_a_group_or_the_server = (
        _argument(0) + _if(_IF_ABOVE, 0x7FFFFFFF, _DENY) + _if_among((0, 1), _DENY)
    )
    attributes = (f"{f}{verb}xattr" for f in ("", "l", "f") for verb in ("get", "set", "list"))
    inside_only = _ASK_WARDEN if mediated else _ALLOW
    return {
        "open": _no_truncating_read(1),
        "openat": (_own_maps() if mediated else b"") + _no_truncating_read(2),
        "clone": _argument(0) + _if(_IF_ANY_BIT, _NEW_NAMESPACE, _DENY) + _ALLOW,
        "fcntl": _argument(1) + _if_among(_SETOWN_SETOWN_EX_SETLEASE, _DENY) + _ALLOW,
        "ioctl": _argument(1)
        + _if_among(_TERMINAL_QUERIES_AND_FD_FLAGS, _ALLOW)
        + _fail(errno.ENOTTY),
        # A process that is not dumpable hides its memory and files from the warden.
        "prctl": _argument(0) + _if(_IF_EQUAL, linux.SET_DUMPABLE, _DENY) + _ALLOW,
        "prlimit64": only_on_itself,
        "sched_setaffinity": only_on_itself,
        "socket": _DENY,
        # One of a datagram pair could send to any address.
        "socketpair": _argument(1, 0xF) + _if_among((_STREAM, _SEQPACKET), _ALLOW) + _DENY,
        # Every process stays in one group, which one signal ends. These succeed and do nothing.
        "setsid": _fail(0),
        "setpgid": _fail(0),
        # So does this, since Mono gives up if it cannot set each new thread's priority.
        "sched_setscheduler": _fail(0),
        # It would fill a disk faster than anything could notice.
        "fallocate": _fail(errno.EOPNOTSUPP),
        **dict.fromkeys(attributes, _fail(errno.EOPNOTSUPP)),
        **dict.fromkeys(("chown", "fchown", "lchown", "fchownat", "setpriority"), _DENY),
        **dict.fromkeys(SIGNAL_CALLS, not_a_group_or_the_server + inside_only),
        **dict.fromkeys(METADATA_CALLS, inside_only),
        **(_local_socket_rules(inside_only) if sockets else {}),
    }


def build(table: syscalls.Table, mediated: bool, sockets: bool) -> bytes:
    """The filter as BPF. If `mediated`, the warden decides what no namespace confines."""
    missing = _fail(errno.ENOSYS)
    program = [_op(_LOAD, 4), _op(_IF_EQUAL, table.architecture, 1, 0), missing, _op(_LOAD, 0)]
    for name, rule in _rules(mediated, sockets).items():
        if name in table.others:
            program.append(_if(_IF_EQUAL, table.others[name], rule))
    program.append(_if_among(tuple(table.harmless.values()), _ALLOW))
    return b"".join(program) + missing
