/** Running code: {@link dev.execbench.exec.Executor} and the values that it takes and gives. */
@NullMarked
package dev.execbench.exec;

import org.jspecify.annotations.NullMarked;
