/** CodeScope's suites in which a model writes a program. Not API. */
@NullMarked
package dev.execbench.suites.codescope.internal.generation;

import org.jspecify.annotations.NullMarked;
