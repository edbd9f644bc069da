/** The built-in languages, and what makes the slow ones fast. */
@NullMarked
package dev.execbench.executors.internal.languages;

import org.jspecify.annotations.NullMarked;
