# shellcheck shell=bash
# Pinned, because each new version finds new things to say.
need_venv linters ruff==0.17.8 mypy==2.5.0
need_conda shellcheck shellcheck=0.9.0
need_conda typescript typescript=5.9.3
