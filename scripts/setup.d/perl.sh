# shellcheck shell=bash
# Debian always has the interpreter, but not always its standard modules.
perl -Mbigint -e 1 2>/dev/null || need_packages perl
