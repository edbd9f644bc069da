/** Java and Kotlin: warm compilers, and class-data sharing. */
@NullMarked
package dev.execbench.executors.internal.jvm;

import org.jspecify.annotations.NullMarked;
