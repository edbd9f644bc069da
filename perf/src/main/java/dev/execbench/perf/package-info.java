/** Benchmarks. Each compares ExecBench with a baseline in one run, and reports ratios. */
@NullMarked
package dev.execbench.perf;

import org.jspecify.annotations.NullMarked;
