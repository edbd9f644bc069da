/** Whether Opt@K rewards noise. */
@NullMarked
package dev.execbench.perf.optimization;

import org.jspecify.annotations.NullMarked;
