/** Jobs for {@code spark-submit}. */
@NullMarked
package dev.execbench.examples.spark;

import org.jspecify.annotations.NullMarked;
