/** Each language against a cold compile and a fresh process for each test. */
@NullMarked
package dev.execbench.perf.languages;

import org.jspecify.annotations.NullMarked;
