/**
 * The {@code execbench} command: its entry point, and what every subcommand builds on. This module
 * is a program, and promises its flags and routes; none of its Java types is API.
 */
@NullMarked
package dev.execbench.cli;

import org.jspecify.annotations.NullMarked;
