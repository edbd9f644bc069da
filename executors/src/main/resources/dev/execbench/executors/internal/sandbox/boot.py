"""Starts the fork server. Imported code is read as bytecode, and leaves no compiler's litter."""

import zygote

zygote.main()
