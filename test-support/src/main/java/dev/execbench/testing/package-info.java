/** What the project's own tests share. */
@NullMarked
package dev.execbench.testing;

import org.jspecify.annotations.NullMarked;
