"""The floor: forks, runs a snippet and pipes back its result. Prints the seconds that it took."""

import json
import os
import sys
import time


def check(code: str, call: str) -> bytes:
    ours, theirs = os.pipe()
    pid = os.fork()
    if pid == 0:
        scope: dict[str, object] = {}
        exec(code, scope)
        os.write(theirs, repr(eval(call, scope)).encode())
        os._exit(0)
    os.close(theirs)
    result = os.read(ours, 65536)
    os.close(ours)
    os.waitpid(pid, 0)
    return result


def main(data: str, rounds: str) -> None:
    with open(data, encoding="utf-8") as lines:
        jobs = [(task["code"], f"f({task['input']})") for task in map(json.loads, lines)]
    start = time.perf_counter()
    for code, call in jobs * int(rounds):
        if not check(code, call):
            sys.exit("a snippet gave no result")
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
