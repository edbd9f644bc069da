/** How close a run comes to the pace of its model. */
@NullMarked
package dev.execbench.perf.models;

import org.jspecify.annotations.NullMarked;
