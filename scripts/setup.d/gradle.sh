# shellcheck shell=bash
# For scripts/test-consumers, which checks the JUnit extension under Gradle too.
need_conda gradle gradle=9.3.1
