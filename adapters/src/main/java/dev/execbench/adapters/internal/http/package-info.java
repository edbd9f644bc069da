/** Calling a model over HTTP, whatever its API. Not API. */
@NullMarked
package dev.execbench.adapters.internal.http;

import org.jspecify.annotations.NullMarked;
