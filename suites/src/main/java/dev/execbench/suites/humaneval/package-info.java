/** HumanEval: completing a Python function from its docstring. */
@NullMarked
package dev.execbench.suites.humaneval;

import org.jspecify.annotations.NullMarked;
