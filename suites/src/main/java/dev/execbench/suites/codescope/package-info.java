/** CodeScope's eight suites. */
@NullMarked
package dev.execbench.suites.codescope;

import org.jspecify.annotations.NullMarked;
