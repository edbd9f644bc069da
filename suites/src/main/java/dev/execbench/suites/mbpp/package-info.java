/** MBPP: writing a Python function from a sentence and three assertions. */
@NullMarked
package dev.execbench.suites.mbpp;

import org.jspecify.annotations.NullMarked;
