/** What the adapters and the bridges share. Not API. */
@NullMarked
package dev.execbench.adapters.internal;

import org.jspecify.annotations.NullMarked;
