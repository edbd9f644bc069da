# shellcheck shell=bash
need_command g++ g++
