/** Keeping replies and attempts, in a directory or in memory. Not API. */
@NullMarked
package dev.execbench.internal.journal;

import org.jspecify.annotations.NullMarked;
