/** How quickly, and in how little memory, input past each stated limit is refused. */
@NullMarked
package dev.execbench.perf.limits;

import org.jspecify.annotations.NullMarked;
