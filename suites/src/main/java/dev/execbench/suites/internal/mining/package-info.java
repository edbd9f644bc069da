/** What the miners of all languages share. */
@NullMarked
package dev.execbench.suites.internal.mining;

import org.jspecify.annotations.NullMarked;
