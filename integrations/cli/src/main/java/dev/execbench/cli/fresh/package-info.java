/** The commands that make fresh tasks, and training data of them. */
@NullMarked
package dev.execbench.cli.fresh;

import org.jspecify.annotations.NullMarked;
