/** Running programs on another machine, through {@code execbench serve}. */
@NullMarked
package dev.execbench.executors.remote;

import org.jspecify.annotations.NullMarked;
