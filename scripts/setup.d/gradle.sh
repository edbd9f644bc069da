# shellcheck shell=bash
# Only on request.
# For scripts/test-consumers --all, which checks the JUnit extension under Gradle too.
need_conda gradle gradle=9.3.1
