# shellcheck shell=bash
need_command node nodejs
