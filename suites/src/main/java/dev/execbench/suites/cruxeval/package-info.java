/** CRUXEval: predicting the input or the output of a short Python function. */
@NullMarked
package dev.execbench.suites.cruxeval;

import org.jspecify.annotations.NullMarked;
