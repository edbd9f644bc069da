/** The main job: grading Code Llama 7B's 16,000 answers to CRUXEval. */
@NullMarked
package dev.execbench.perf.cruxeval;

import org.jspecify.annotations.NullMarked;
