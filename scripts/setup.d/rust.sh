# shellcheck shell=bash
need_command rustc rustc
need_command cc gcc libc6-dev
