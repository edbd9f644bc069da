# shellcheck shell=bash
# SandboxFusion's own client, which a test aims at `execbench serve`.
need_venv sandbox-fusion sandbox-fusion==0.3.7
