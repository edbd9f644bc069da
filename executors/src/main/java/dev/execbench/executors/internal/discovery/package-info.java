/** How {@code ExecutorSet.discover()} finds this module. */
@NullMarked
package dev.execbench.executors.internal.discovery;

import org.jspecify.annotations.NullMarked;
