/** Tasks that ask for the input or the output of a call. Not API. */
@NullMarked
package dev.execbench.suites.internal.predict;

import org.jspecify.annotations.NullMarked;
