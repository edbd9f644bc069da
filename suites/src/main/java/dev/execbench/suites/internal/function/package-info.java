/** Tasks that ask for a Python function, and test it. Not API. */
@NullMarked
package dev.execbench.suites.internal.function;

import org.jspecify.annotations.NullMarked;
