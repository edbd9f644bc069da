# shellcheck shell=bash
need_command python3 python3
