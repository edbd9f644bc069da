/** Makes fresh, execution-verified tasks from any repository. */
@NullMarked
package dev.execbench.suites.mining;

import org.jspecify.annotations.NullMarked;
