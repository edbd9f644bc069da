/** Models to evaluate: providers' APIs by name through {@code Models}, and recorded answers. */
@NullMarked
package dev.execbench.adapters;

import org.jspecify.annotations.NullMarked;
