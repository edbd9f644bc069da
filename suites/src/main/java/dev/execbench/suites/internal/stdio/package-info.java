/** Tasks that ask for a whole program, and compare what it prints. Not API. */
@NullMarked
package dev.execbench.suites.internal.stdio;

import org.jspecify.annotations.NullMarked;
