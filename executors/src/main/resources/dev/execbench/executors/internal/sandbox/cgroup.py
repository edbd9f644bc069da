"""A hard cap on one worker's memory, under a cgroup (version 1 or 2) that was delegated to us."""

from __future__ import annotations

import os


class Cgroup:
    def __init__(self, parent: str, name: str) -> None:
        self._path = os.path.join(parent, name)
        self._cap = 0
        os.mkdir(self._path)
        self._unified = os.path.exists(self._path + "/memory.max")
        if not self._unified and not os.path.exists(self._path + "/memory.limit_in_bytes"):
            self.remove()
            raise OSError(f"{parent} does not give its child groups the memory controller")

    def join(self) -> None:
        self._write("cgroup.procs", 0)

    def cap(self, size: int) -> None:
        if size != self._cap:
            self._write("memory.max" if self._unified else "memory.limit_in_bytes", size)
            self._cap = size

    def kills(self) -> int:
        """How many processes the kernel has ended to hold the cap."""
        name = "memory.events" if self._unified else "memory.oom_control"
        with open(os.path.join(self._path, name), "rb") as file:
            return int(file.read().split(b"\noom_kill ")[1].split()[0])

    def remove(self) -> None:
        os.rmdir(self._path)

    def _write(self, name: str, value: int) -> None:
        with open(os.path.join(self._path, name), "wb", buffering=0) as file:
            file.write(b"%d" % value)
