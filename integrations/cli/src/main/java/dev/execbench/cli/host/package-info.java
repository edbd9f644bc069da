/** Commands about this host: what it offers, whether it works, and running one program on it. */
@NullMarked
package dev.execbench.cli.host;

import org.jspecify.annotations.NullMarked;
