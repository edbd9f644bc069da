/** The JSON of a run directory, as docs/run-format.md gives it. Not API. */
@NullMarked
package dev.execbench.internal.format;

import org.jspecify.annotations.NullMarked;
