/** Finds a toolchain, and compiles and runs programs with it in the sandbox. */
@NullMarked
package dev.execbench.executors.internal.toolchain;

import org.jspecify.annotations.NullMarked;
