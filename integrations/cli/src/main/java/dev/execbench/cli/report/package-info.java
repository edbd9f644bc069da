/** Commands that turn stored runs into pages, tables and exports. They need no model or sandbox. */
@NullMarked
package dev.execbench.cli.report;

import org.jspecify.annotations.NullMarked;
