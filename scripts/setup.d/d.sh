# shellcheck shell=bash
need_command ldc2 ldc
need_command cc gcc libc6-dev
