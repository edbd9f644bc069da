/** The command that audits a suite's tasks. */
@NullMarked
package dev.execbench.cli.audit;

import org.jspecify.annotations.NullMarked;
