"""Calls a function on data. The job is three parts: the name, the arguments and the code."""

from codec import encode, serve


def call(job: str) -> str:
    name, arguments, code = job.split("\n", 2)
    scope: dict = {}  # type: ignore[type-arg]
    exec(code, scope)
    return encode(scope[name](*eval(arguments, {})))


serve(call)
