# shellcheck shell=bash
need_command go golang-go
