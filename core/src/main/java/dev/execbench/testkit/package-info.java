/** Stand-ins for testing tasks, metrics and adapters. */
@NullMarked
package dev.execbench.testkit;

import org.jspecify.annotations.NullMarked;
