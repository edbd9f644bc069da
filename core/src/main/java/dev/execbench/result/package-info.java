/** What a run recorded, and {@link dev.execbench.result.Metric}, which scores it. */
@NullMarked
package dev.execbench.result;

import org.jspecify.annotations.NullMarked;
