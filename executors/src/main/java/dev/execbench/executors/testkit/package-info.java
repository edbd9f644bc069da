/** The contract that every set of executors keeps, as checks for any test framework. */
@NullMarked
package dev.execbench.executors.testkit;

import org.jspecify.annotations.NullMarked;
