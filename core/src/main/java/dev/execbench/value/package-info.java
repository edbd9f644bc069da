/** Immutable data that crosses between processes. */
@NullMarked
package dev.execbench.value;

import org.jspecify.annotations.NullMarked;
