/** Measures of how alike two pictures are. */
@NullMarked
package dev.execbench.scoring.image;

import org.jspecify.annotations.NullMarked;
