"""Decides the system calls that Landlock does not cover, where there are no namespaces.

A signal may go only to the check's own processes. A mode or a time may change only in the scratch
directory, and the warden makes that change itself: a check could swap the path after a mere test.
"""

from __future__ import annotations

import errno
import fcntl
import os
import struct

import linux
import own_maps
import seccomp
import sockets
import syscalls
import usage

_RECEIVE, _SEND, _ADD_FD = 0xC0502100, 0xC0182101, 0x40182103
_REPLACE = 1
_CONTINUE = 1
_WORKING_DIRECTORY = -100
_NO_FOLLOW = 0x100


def _int(argument: int) -> int:
    return (argument + 2**31) % 2**32 - 2**31


def _memory(pid: int, address: int, size: int) -> bytes:
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        return os.pread(memory.fileno(), size, address)


class Mediator:
    def __init__(self, fd: int, table: syscalls.Table, session: int, scratch: str) -> None:
        self.fd = fd
        self._numbers = table.others
        self._names = {number: name for name, number in table.others.items()}
        self._session = session
        self._scratch = scratch

    def answer(self) -> None:
        """Answers one waiting call."""
        request = bytearray(80)
        try:
            fcntl.ioctl(self.fd, _RECEIVE, request)
            key, pid, _, number, _, _, *arguments = struct.unpack("QIIiIQ6Q", request)
            call = self._names[number]
            if call == "openat":
                value, error = self._open_own_maps(key, pid, arguments[1]), 0
                flags = _CONTINUE if value < 0 else 0
            else:
                value, (error, flags) = 0, self._decide(key, pid, call, arguments)
            fcntl.ioctl(self.fd, _SEND, struct.pack("QqiI", key, max(value, 0), -error, flags))
        except FileNotFoundError:
            pass  # The caller was interrupted, or has ended.

    def _decide(self, key: int, pid: int, call: str, arguments: list[int]) -> tuple[int, int]:
        if call in seccomp.SIGNAL_CALLS:
            target = _int(arguments[0])
            session = usage.session_of(target)
            if session == self._session and target != session:
                return 0, _CONTINUE
            return errno.EPERM if session else errno.ESRCH, 0
        if call == "chmod":
            arguments = [_WORKING_DIRECTORY, *arguments]
        elif call == "fchmod":
            arguments = [arguments[0], 0, arguments[1]]
        try:
            if call in seccomp.SOCKET_CALLS:
                self._replace_socket(key, pid, call, *arguments[:3])
            else:
                self._change(pid, call, *arguments[:4])
        except OSError as error:
            return error.errno or errno.EPERM, 0
        except OverflowError:
            return errno.EFAULT, 0
        return 0, 0

    def _open_own_maps(self, key: int, pid: int, name: int) -> int:
        """The caller's new descriptor; or -1, which leaves the call to Landlock."""
        try:
            if _memory(pid, name, len(own_maps.PATH)) != own_maps.PATH:
                return -1
            with open(f"/proc/{pid}/maps", "rb", buffering=0) as maps:
                order = struct.pack("QIIII", key, 0, maps.fileno(), 0, os.O_CLOEXEC)
                return int(fcntl.ioctl(self.fd, _ADD_FD, bytearray(order)))
        except (OSError, OverflowError):
            return -1

    def _replace_socket(self, key: int, pid: int, call: str, fd: int, at: int, size: int) -> None:
        with open(f"/proc/{pid}/fdinfo/{_int(fd)}", "rb") as facts:
            flags = int(facts.read().split(b"flags:")[1].split()[0], 8)
        address = _memory(pid, at, min(size, 110))
        made = sockets.make(call, address, os.readlink(f"/proc/{pid}/cwd"), self._scratch)
        try:
            made.setblocking(not flags & os.O_NONBLOCK)
            order = (key, _REPLACE, made.fileno(), _int(fd), flags & os.O_CLOEXEC)
            fcntl.ioctl(self.fd, _ADD_FD, struct.pack("QIIII", *order))
        finally:
            made.close()

    def _change(
        self, pid: int, call: str, base: int, name: int, value: int, flags: int = 0
    ) -> None:
        start = "cwd" if _int(base) == _WORKING_DIRECTORY else f"fd/{_int(base)}"
        path = f"/proc/{pid}/{start}"
        if name:
            path = os.path.join(path, os.fsdecode(_memory(pid, name, 4096).partition(b"\0")[0]))
        link_itself = call == "utimensat" and name and flags & _NO_FOLLOW
        fd = os.open(path, os.O_PATH | (os.O_NOFOLLOW if link_itself else 0))
        try:
            pinned = f"/proc/self/fd/{fd}"
            if not (os.readlink(pinned) + "/").startswith(self._scratch + "/"):
                raise OSError(errno.EPERM, "outside the scratch directory")
            if call == "utimensat":
                times = _memory(pid, value, 32).ljust(32, b"\0") if value else None
                number = self._numbers[call]
                linux.syscall(call, number, _WORKING_DIRECTORY, pinned.encode(), times, 0)
            else:
                os.chmod(pinned, value & 0o777)
        finally:
            os.close(fd)
