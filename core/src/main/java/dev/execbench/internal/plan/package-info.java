/** What a run is to do: its options and its tasks. Not API. */
@NullMarked
package dev.execbench.internal.plan;

import org.jspecify.annotations.NullMarked;
