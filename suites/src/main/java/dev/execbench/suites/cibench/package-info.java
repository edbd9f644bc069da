/** CIBench: a model works through a notebook's steps in a real Jupyter kernel. */
@NullMarked
package dev.execbench.suites.cibench;

import org.jspecify.annotations.NullMarked;
