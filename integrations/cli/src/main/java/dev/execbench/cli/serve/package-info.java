/** {@code execbench serve}: this machine's sandboxes, over HTTP. */
@NullMarked
package dev.execbench.cli.serve;

import org.jspecify.annotations.NullMarked;
