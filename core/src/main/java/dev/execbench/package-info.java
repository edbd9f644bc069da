/** Start here: {@link dev.execbench.Evaluation} runs a suite against a model. */
@NullMarked
package dev.execbench;

import org.jspecify.annotations.NullMarked;
