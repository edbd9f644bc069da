/** What a sandboxed Jupyter kernel costs. */
@NullMarked
package dev.execbench.perf.kernel;

import org.jspecify.annotations.NullMarked;
