# shellcheck shell=bash
# Debian's is Kotlin 1.3, too old for today's programs and for today's JDKs.
need_command javac default-jdk-headless
need_conda kotlin kotlin=2.3.20
