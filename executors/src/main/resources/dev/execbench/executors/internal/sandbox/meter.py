"""Holds one check's use against its limits.

CPU time and time asleep have limits. Time spent waiting for a core has none, so that load cannot
change a verdict.
"""

from __future__ import annotations

import os
import time

import usage
from host import Host
from job import Job

INTERVAL = 0.02
# A longer gap between two looks means that the warden, or the whole machine, stood still.
_LONGEST_GAP = 0.25


class Meter:
    def __init__(self, host: Host, job: Job, given_bytes: int) -> None:
        self._host = host
        self._job = job
        self.disk_limit = job.disk + given_bytes
        self.cpu = 0.0
        self.memory = 0
        self._asleep = 0.0
        self._threads = 0
        self._disk = 0
        self._last = self._disk_due = time.monotonic()
        self.due = self._last + INTERVAL

    def look(self, pids: set[int], awaited: bool) -> None:
        """Samples the running check. Its sleep counts only while it is `awaited`."""
        start = time.monotonic()
        with self._host.identity:
            sample = usage.Sample(pids)
            self.note(sample.cpu, sample.memory())
            if awaited and not sample.runnable:
                self._asleep += min(start - self._last, _LONGEST_GAP)
            self._threads = max(self._threads, sample.threads)
            sampled = time.monotonic()
            if start >= self._disk_due:
                self.measure_disk(sample.deleted_files(os.stat(self._host.home).st_dev))
                self._disk_due = start + 5 * (time.monotonic() - sampled)
        self._last = start
        self.due = start + min(max(INTERVAL, 5 * (sampled - start)), _LONGEST_GAP / 2)

    def measure_disk(self, deleted: int = 0) -> None:
        self._disk = max(self._disk, deleted + self._host.scratch.size(self.disk_limit))

    def note(self, cpu: float, memory: int) -> None:
        self.cpu = max(self.cpu, cpu)
        self.memory = max(self.memory, memory)

    def breach(self) -> str:
        """The name of a limit that the check has passed, or the empty string."""
        job = self._job
        if self.memory > job.memory:
            return "memory"
        if self._threads > job.processes:
            return "processes"
        if self._disk > self.disk_limit:
            return "disk"
        if self.cpu > job.cpu:
            return "cpu"
        return "sleep" if self._asleep > job.sleep else ""
