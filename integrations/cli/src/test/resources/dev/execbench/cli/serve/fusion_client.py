"""Runs programs through SandboxFusion's client, at $SANDBOX_FUSION_ENDPOINT."""

import os
from typing import Any

import sandbox_fusion as fusion  # type: ignore[import-not-found]

ENDPOINT = os.environ["SANDBOX_FUSION_ENDPOINT"]
WORDS = fusion.SummaryMapping(
    Success="ok", Failed="failed", CompileFailed="compile", RunFailed="run", RunTimeout="late"
)
COPY = """
import os, shutil
os.mkdir("out")
shutil.copy("a", "out/b")
print(input().upper())
"""


def show(language: str, code: str, **more: Any) -> None:
    request = fusion.RunCodeRequest(language=language, code=code, **more)
    answer = fusion.run_code(request, endpoint=ENDPOINT, max_attempts=1)
    stdout = answer.run_result and answer.run_result.stdout
    print(fusion.summary_run_code_result(answer, WORDS), repr(stdout), answer.files)


show("python", COPY, stdin="abc", files={"a": "YWJj", "b": None}, fetch_files=["./out/b", "c"])
show("cpp", '#include <cstdio>\nint main() { printf("%d", 42); }')
show("cpp", "int main( {")
show("python", "print(")
show("nodejs", "process.exit(3)")
show("java", "class Main { public static void main(String[] a) { assert false; } }")
show("python", "import time; time.sleep(20)", run_timeout=0.3)
try:
    show("lean", "")
except Exception as error:
    print("refused with 400" if "code 400" in str(error) else error)
