/** The {@code execbench} command: its entry point, and what every subcommand builds on. */
@NullMarked
package dev.execbench.cli;

import org.jspecify.annotations.NullMarked;
