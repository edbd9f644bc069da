/** Spark against one JVM. */
@NullMarked
package dev.execbench.perf.spark;

import org.jspecify.annotations.NullMarked;
