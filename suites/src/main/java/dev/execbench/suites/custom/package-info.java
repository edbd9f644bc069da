/** A user's own tasks, from a JSON Lines file. */
@NullMarked
package dev.execbench.suites.custom;

import org.jspecify.annotations.NullMarked;
