/**
 * What passes between {@code RemoteExecutors} and {@code execbench serve}. The server is the one
 * user of an internal package outside its module; it always ships with this very version.
 */
@NullMarked
package dev.execbench.executors.internal.wire;

import org.jspecify.annotations.NullMarked;
