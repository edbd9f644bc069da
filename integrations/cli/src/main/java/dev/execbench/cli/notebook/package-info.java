/** The commands that write Jupyter notebooks. */
@NullMarked
package dev.execbench.cli.notebook;

import org.jspecify.annotations.NullMarked;
