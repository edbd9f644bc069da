/** Each provider's JSON for requests and replies. Not API. */
@NullMarked
package dev.execbench.adapters.internal.dialect;

import org.jspecify.annotations.NullMarked;
