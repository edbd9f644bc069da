/** Mines Python, through stages that run in the sandbox. */
@NullMarked
package dev.execbench.suites.internal.mining.python;

import org.jspecify.annotations.NullMarked;
