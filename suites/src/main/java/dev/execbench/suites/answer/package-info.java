/** Finding the answer in what a model wrote. */
@NullMarked
package dev.execbench.suites.answer;

import org.jspecify.annotations.NullMarked;
