/** Posing problems: {@link dev.execbench.task.Task}, and the suites that gather them. */
@NullMarked
package dev.execbench.task;

import org.jspecify.annotations.NullMarked;
