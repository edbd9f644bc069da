/** The built-in suites by name. */
@NullMarked
package dev.execbench.suites.internal.catalog;

import org.jspecify.annotations.NullMarked;
