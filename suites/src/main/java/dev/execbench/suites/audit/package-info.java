/** Finds the tasks of a suite that say nothing about a model. */
@NullMarked
package dev.execbench.suites.audit;

import org.jspecify.annotations.NullMarked;
