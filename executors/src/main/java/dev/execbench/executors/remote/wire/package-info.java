/**
 * What passes between {@code RemoteExecutors} and {@code execbench serve}. Only a server or a
 * client of that protocol needs it.
 */
@NullMarked
package dev.execbench.executors.remote.wire;

import org.jspecify.annotations.NullMarked;
