/** The commands that produce scores, with the options and the summary that they share. */
@NullMarked
package dev.execbench.cli.run;

import org.jspecify.annotations.NullMarked;
