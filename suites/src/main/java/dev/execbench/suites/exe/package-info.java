/** The suite that runs mined tasks, and their export for fine-tuning. */
@NullMarked
package dev.execbench.suites.exe;

import org.jspecify.annotations.NullMarked;
