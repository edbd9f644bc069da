/** What CodeScope's suites share: their task, their rows and their dimensions. Not API. */
@NullMarked
package dev.execbench.suites.codescope.internal;

import org.jspecify.annotations.NullMarked;
