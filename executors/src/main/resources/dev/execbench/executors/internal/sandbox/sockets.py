"""Binds and connects a check's local sockets for it, where it shares the host's socket names.

The warden makes a socket of its own and puts it in the place of the check's, since a check could
change the address after a mere test. Only names directly in the scratch directory are served.
"""

from __future__ import annotations

import _socket
import errno
import os
import stat


def make(call: str, address: bytes, directory: str, scratch: str) -> _socket.socket:
    """A socket that is bound or connected to `address`, as seen from `directory`."""
    name = os.fsdecode(address[2:].partition(b"\0")[0])
    path = os.path.normpath(os.path.join(directory, name))
    if not name or os.path.dirname(path) != scratch:
        raise OSError(errno.EPERM, "not in the scratch directory")
    made = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM | _socket.SOCK_NONBLOCK)
    try:
        if call == "bind":
            made.bind(path)
        else:
            _connect(made, path)
    except BaseException:
        made.close()
        raise
    return made


def _connect(client: _socket.socket, path: str) -> None:
    fd = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    try:
        if not stat.S_ISSOCK(os.fstat(fd).st_mode):
            raise OSError(errno.ECONNREFUSED, "not a socket")
        client.connect(f"/proc/self/fd/{fd}")
    finally:
        os.close(fd)
