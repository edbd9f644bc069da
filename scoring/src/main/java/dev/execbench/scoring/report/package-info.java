/** Runs as people and other tools read them: a page, tables, exports and summaries. */
@NullMarked
package dev.execbench.scoring.report;

import org.jspecify.annotations.NullMarked;
