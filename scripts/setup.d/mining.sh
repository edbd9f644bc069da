# shellcheck shell=bash
# The miner reads repositories with git. Its tests need a Python that has NumPy.
need_command git git
need_venv numpy --only-binary :all: 'numpy>=2,<3'
