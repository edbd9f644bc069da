package dev.execbench.cli.run;

import dev.execbench.Evaluation;

/** One suite of {@code execbench run}, checked and ready. */
record Job(String suite, Evaluation evaluation, Method method, Scorecard card) {}
