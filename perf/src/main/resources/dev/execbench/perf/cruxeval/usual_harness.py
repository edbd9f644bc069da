"""The baseline: grades CRUXEval answers the way most harnesses do, and prints how many pass.

A pool of processes takes the answers; each check gets a Manager and a Process of its own. There is
no sandbox, so give it only answers that you have reason to trust.
"""

from __future__ import annotations

import json
import multiprocessing
import resource
import signal
import sys
from collections.abc import MutableSequence
from concurrent.futures import ProcessPoolExecutor

SECONDS = 3
MEMORY = 4 << 30
FORK = multiprocessing.get_context("fork")


def attempt(script: str, passes: MutableSequence[bool]) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.alarm(SECONDS)
    try:
        exec(script, {})
    except BaseException:
        return
    passes.append(True)


def check(script: str) -> bool:
    with FORK.Manager() as manager:
        passes = manager.list()
        process = FORK.Process(target=attempt, args=(script, passes))
        process.start()
        process.join()
        return len(passes) > 0


def main(data: str, answers: str, workers: str) -> None:
    with open(data, encoding="utf-8") as lines:
        tasks = {task["id"]: task for task in map(json.loads, lines)}
    with open(answers, encoding="utf-8") as file:
        scripts = [
            f"{tasks[name]['code']}\nassert {tasks[name]['output']} == {answer}"
            for name, samples in json.load(file).items()
            for answer in samples
        ]
    with ProcessPoolExecutor(int(workers), FORK) as pool:
        print(sum(pool.map(check, scripts)))


if __name__ == "__main__":
    main(*sys.argv[1:])
