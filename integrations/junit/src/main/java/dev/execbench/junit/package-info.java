/** Model scores in a test suite: AssertJ assertions, baselines and a JUnit 5 extension. */
@NullMarked
package dev.execbench.junit;

import org.jspecify.annotations.NullMarked;
