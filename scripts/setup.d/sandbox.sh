# shellcheck shell=bash
# What it takes to run untrusted Python.
need_command python3 python3
if [ "$(uname)" = Linux ] && ! have bwrap; then
  try_packages bubblewrap || say "Going on without bubblewrap: Landlock serves as the sandbox."
fi
