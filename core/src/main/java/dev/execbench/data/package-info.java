/** Finding data sets, and reading JSON and text files as people really save it. */
@NullMarked
package dev.execbench.data;

import org.jspecify.annotations.NullMarked;
