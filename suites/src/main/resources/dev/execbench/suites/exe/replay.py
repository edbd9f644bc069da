"""Makes a task's own call, for an audit. The job is the code and the call."""

from codec import encode, serve  # type: ignore[import-not-found]


def replay(job: str) -> str:
    code, call = eval(job)
    scope: dict[str, object] = {}
    exec(code, scope)
    return str(encode(eval(call, scope)))


serve(replay)
