/** The programs that run Python for the suites, and the reading of their results. Not API. */
@NullMarked
package dev.execbench.suites.internal.python;

import org.jspecify.annotations.NullMarked;
