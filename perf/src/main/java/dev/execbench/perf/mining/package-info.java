/** The yield and the speed of the miner. */
@NullMarked
package dev.execbench.perf.mining;

import org.jspecify.annotations.NullMarked;
