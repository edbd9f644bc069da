/** Failures that are not the model's fault, and so never count against its score. */
@NullMarked
package dev.execbench.error;

import org.jspecify.annotations.NullMarked;
