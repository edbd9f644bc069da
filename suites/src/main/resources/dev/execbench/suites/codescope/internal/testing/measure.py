"""Runs the program in `source` on each file in `inputs`, under its language's coverage tool.

Arguments: the language, and the seconds that one run may take. Prints a JSON list of the covered
lines, all lines, covered branches and all branches.
"""

from __future__ import annotations

import contextlib
import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

JAVA = ["java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx512m"]
COMMENT_OR_STRING = r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""


def tool(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stdout}{done.stderr}")
    return done.stdout


def run_each(*command: str) -> None:
    for path in sorted(Path("inputs").iterdir()):
        with path.open("rb") as stdin, open("output", "wb") as output:  # noqa: SIM117
            with contextlib.suppress(subprocess.TimeoutExpired):
                subprocess.run(
                    command,
                    stdin=stdin,
                    stdout=output,
                    stderr=output,
                    timeout=int(sys.argv[2]),
                    check=False,
                )


def python() -> list[int]:
    os.rename("source", "subject.py")
    os.environ["PYTHONPATH"] = "tools"
    coverage = [sys.executable, "-m", "coverage"]
    run_each(*coverage, "run", "--branch", "--append", "--include=subject.py", "subject.py")
    totals = json.loads(tool(*coverage, "json", "-q", "-o", "-", "subject.py"))["totals"]
    keys = ["covered_lines", "num_statements", "covered_branches", "num_branches"]
    return [totals[key] for key in keys]


def gcov(compiler: str, name: str) -> list[int]:
    os.rename("source", name)
    tool(compiler, "--coverage", "-O0", "-w", "-fpermissive", "-DONLINE_JUDGE", "-c", name)
    tool(compiler, "--coverage", "subject.o", "-o", "subject", "-lm", "-pthread")
    run_each("./subject")
    summary = tool("gcov", "-b", "-n", name).split(f"File '{name}'\n")[1].split("File '")[0]
    counts: list[int] = []
    for title in ("Lines executed", "Taken at least once"):
        found = re.search(title + r":([\d.]+)% of (\d+)", summary)
        counts += [round(float(found[1]) * int(found[2]) / 100), int(found[2])] if found else [0, 0]
    return counts


def blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def compile_java() -> str:
    """Compiles `source` into `classes`, and gives the name of its file."""
    source = Path("source").read_text(encoding="utf-8-sig")
    bare = top = re.sub(COMMENT_OR_STRING, blank, source, flags=re.S)
    while re.search(r"\{[^{}]*\}", top):
        top = re.sub(r"\{[^{}]*\}", blank, top)
    public = re.search(r"\bpublic\s+(?:\w+\s+)*?(class|enum|interface|record)\s+([\w$]+)", top)
    name = public[2] if public else "Main"
    file = Path(name + ".java")
    options = ["-J" + option for option in JAVA[1:]]
    javac = ["javac", *options, "-g", "-nowarn", "-encoding", "UTF-8", "-d", "classes", file.name]
    # No test could cover an unused default constructor. JaCoCo leaves out an empty private one.
    if public and public[1] == "class" and not re.search(rf"\b{re.escape(name)}\s*\(", bare):
        body = bare.find("{", public.end()) + 1
        file.write_text(f"{source[:body]} private {name}() {{}}{source[body:]}", encoding="utf-8")
        if not subprocess.run(javac, capture_output=True, check=False).returncode:
            return name
    file.write_text(source, encoding="utf-8")
    tool(*javac)
    return name


def java() -> list[int]:
    name = compile_java()
    # The class with a main method, the file's namesake first.
    mains = [
        ".".join(path.relative_to("classes").with_suffix("").parts)
        for path in sorted(Path("classes").rglob("*.class"), key=lambda p: p.stem != name)
        if b"\0\x04main" in path.read_bytes() and b"([Ljava/lang/String;)V" in path.read_bytes()
    ]
    Path("jacoco.exec").touch()
    run_each(*JAVA, "-Xss64m", "-javaagent:tools/jacocoagent.jar", "-cp", "classes", mains[0])
    report = ["report", "jacoco.exec", "--classfiles", "classes", "--csv", "report.csv"]
    tool(*JAVA, "-jar", "tools/jacococli.jar", *report)
    with open("report.csv", encoding="utf-8") as file:
        classes = list(csv.DictReader(file))
    counts: list[int] = []
    for kind in ("LINE", "BRANCH"):
        covered = sum(int(row[kind + "_COVERED"]) for row in classes)
        counts += [covered, covered + sum(int(row[kind + "_MISSED"]) for row in classes)]
    return counts


def measure(language: str) -> list[int]:
    if language == "c":
        return gcov("gcc", "subject.c")
    if language == "cpp":
        return gcov("g++", "subject.cpp")
    return java() if language == "java" else python()


print(json.dumps(measure(sys.argv[1])))
