/** Metrics with their intervals, and the statistics that compare runs. */
@NullMarked
package dev.execbench.scoring;

import org.jspecify.annotations.NullMarked;
