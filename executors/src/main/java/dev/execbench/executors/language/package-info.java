/** How to add a language to the local executors. */
@NullMarked
package dev.execbench.executors.language;

import org.jspecify.annotations.NullMarked;
