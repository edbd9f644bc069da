# shellcheck shell=bash
# The two ends of the range of CPython versions that the sandbox supports.
need_conda python-oldest python=3.9
need_conda python-newest 'python>=3.14' python-gil
