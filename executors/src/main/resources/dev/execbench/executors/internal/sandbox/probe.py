"""Describes the interpreter that runs it, one fact a line. Old Pythons must get as far as that."""

import os
import sys


def main() -> None:
    print(sys.implementation.name)
    print(".".join(map(str, sys.version_info[:3])))
    print(sys.executable)
    prefixes = sorted({sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix})
    for prefix in prefixes:
        print("prefix " + prefix)
    # An editable install points at the user's own files, which a check must not see.
    libraries = tuple(os.path.join(prefix, "lib") for prefix in [*prefixes, "/usr/local"])
    for entry in sys.path:
        if entry.startswith(libraries):
            print("path " + entry)


main()
