# shellcheck shell=bash
need_command javac default-jdk-headless
