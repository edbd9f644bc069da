/**
 * Evaluation, grading and mining on Apache Spark. Start at {@link dev.execbench.spark.SparkRunner}.
 */
@NullMarked
package dev.execbench.spark;

import org.jspecify.annotations.NullMarked;
