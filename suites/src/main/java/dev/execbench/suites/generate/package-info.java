/** CRUXEval's recipe for new tasks: a model writes functions, and execution selects. */
@NullMarked
package dev.execbench.suites.generate;

import org.jspecify.annotations.NullMarked;
