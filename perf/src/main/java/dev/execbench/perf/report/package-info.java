/** How soon the HTML report is usable in a real browser. */
@NullMarked
package dev.execbench.perf.report;

import org.jspecify.annotations.NullMarked;
