/** Executors that run code on this machine, in a sandbox. */
@NullMarked
package dev.execbench.executors;

import org.jspecify.annotations.NullMarked;
