/** Python programs, as forks of a warm interpreter. */
@NullMarked
package dev.execbench.executors.internal.python;

import org.jspecify.annotations.NullMarked;
