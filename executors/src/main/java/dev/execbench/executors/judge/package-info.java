/** Runs a program on many tests, and checks what it prints. Works on any executor. */
@NullMarked
package dev.execbench.executors.judge;

import org.jspecify.annotations.NullMarked;
