"""Chooses who checks run as. Root gives each worker a user of its own, since limits skip root."""

from __future__ import annotations

import os

import linux

_CHOWN, _DAC_OVERRIDE, _DAC_READ_SEARCH, _FOWNER, _KILL, _SETGID, _SETUID = 0, 1, 2, 3, 5, 6, 7
_SETPCAP = 8
_NEEDED = (_CHOWN, _DAC_OVERRIDE, _FOWNER, _KILL, _SETGID, _SETUID, _SETPCAP)
# Ranges that no account uses: the first on a host, the second in a rootless container.
_SPARE_IDS = (range(0x70000000, 0x71000000), range(60600, 61100))


def _capabilities() -> int:
    with open("/proc/self/status", "rb") as status:
        return int(status.read().split(b"CapEff:")[1].split()[0], 16)


def _mapped(ids: range, kind: str) -> bool:
    with open(f"/proc/self/{kind}_map", "rb") as lines:
        spans = [[int(word) for word in line.split()] for line in lines]
    return any(first <= ids.start and ids.stop <= first + size for first, _, size in spans)


def _open_to_all(path: str) -> bool:
    if not os.stat(path).st_mode & (0o001 if os.path.isdir(path) else 0o004):
        return False
    return path == "/" or _open_to_all(os.path.dirname(path))


class Identity:
    """`uid` is the checks' own user, or 0 where they share the warden's."""

    def __init__(self, switch: bool) -> None:
        self._held = _capabilities()
        self.uid = 0
        if switch and os.getuid() == 0 and all(self._held >> bit & 1 for bit in _NEEDED):
            for ids in _SPARE_IDS:
                if _mapped(ids, "uid") and _mapped(ids, "gid"):
                    self.uid = ids[int.from_bytes(os.urandom(4), "big") % len(ids)]
                    linux.prctl(linux.SET_SECURE_BITS, linux.NO_SETUID_FIXUP)
                    break

    def capability_to_read(self, paths: list[str], always: bool) -> int:
        """What lets that user read `paths`, as under a private home; 0 if it needs nothing."""
        if not self.uid or (not always and all(_open_to_all(path) for path in paths)):
            return 0
        return _DAC_READ_SEARCH if self._held >> _DAC_READ_SEARCH & 1 else _DAC_OVERRIDE

    def __enter__(self) -> None:
        """Opens files as that user: root in a container may not look into others' processes."""
        self._open_files_as(self.uid)

    def __exit__(self, *_: object) -> None:
        self._open_files_as(0)

    def _open_files_as(self, uid: int) -> None:
        if self.uid:
            linux.libc.setfsgid(uid)
            linux.libc.setfsuid(uid)
