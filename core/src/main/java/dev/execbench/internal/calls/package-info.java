/** What every adapter gets: bounds, pacing, retries, timeouts and a budget. Not API. */
@NullMarked
package dev.execbench.internal.calls;

import org.jspecify.annotations.NullMarked;
