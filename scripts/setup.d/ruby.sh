# shellcheck shell=bash
need_command ruby ruby
