/** CodeScope's suites in which a model reads code. Not API. */
@NullMarked
package dev.execbench.suites.codescope.internal.understanding;

import org.jspecify.annotations.NullMarked;
