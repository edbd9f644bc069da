/** Finding data sets, and reading JSON data as people really save it. */
@NullMarked
package dev.execbench.data;

import org.jspecify.annotations.NullMarked;
