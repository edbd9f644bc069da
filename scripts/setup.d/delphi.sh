# shellcheck shell=bash
# Free Pascal, with the units that stand in for Delphi's library.
need_command fpc fp-compiler fp-units-rtl fp-units-base fp-units-fcl binutils
