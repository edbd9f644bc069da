# shellcheck shell=bash
# The sandbox's tests try both kinds of sandbox, as another user and in namespaces of their own.
need_command python3 python3
need_command bwrap bubblewrap
need_command ip iproute2
need_command setpriv util-linux
need_command unshare util-linux
