# shellcheck shell=bash
need_command mcs mono-mcs libmono-system-core4.0-cil libmono-system-numerics4.0-cil
