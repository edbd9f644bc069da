/** Stateful sessions on a real IPython kernel, in the sandbox of any Python executor. */
@NullMarked
package dev.execbench.executors.jupyter;

import org.jspecify.annotations.NullMarked;
