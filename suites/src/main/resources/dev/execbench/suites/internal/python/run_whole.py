"""Runs a script as the benchmarks' own harnesses do, and answers True if it reaches its end."""

from codec import fix_chance, serve


def run(job: str) -> str:
    script = eval(job)
    fix_chance(script)
    exec(script, {})
    return "True"


serve(run)
