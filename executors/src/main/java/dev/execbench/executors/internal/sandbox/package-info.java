/**
 * The pool of sandboxed workers. Each worker is a Python program, among this package's resources.
 */
@NullMarked
package dev.execbench.executors.internal.sandbox;

import org.jspecify.annotations.NullMarked;
