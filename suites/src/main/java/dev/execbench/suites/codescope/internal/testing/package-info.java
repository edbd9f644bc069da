/** CodeScope's suite in which a model writes tests. Not API. */
@NullMarked
package dev.execbench.suites.codescope.internal.testing;

import org.jspecify.annotations.NullMarked;
