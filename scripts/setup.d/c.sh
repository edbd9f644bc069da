# shellcheck shell=bash
need_command gcc gcc libc6-dev
