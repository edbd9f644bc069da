/** Classes that are copied into another JVM and run there. They use the JDK alone. */
@NullMarked
package dev.execbench.executors.internal.jvm.guest;

import org.jspecify.annotations.NullMarked;
