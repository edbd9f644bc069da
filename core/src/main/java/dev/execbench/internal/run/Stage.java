package dev.execbench.internal.run;

import dev.execbench.internal.calls.ModelCalls;
import dev.execbench.internal.journal.Journal;
import dev.execbench.internal.journal.Ledger;
import dev.execbench.internal.plan.Plan;
import dev.execbench.internal.plan.Prompting;
import dev.execbench.model.PromptStyle;
import dev.execbench.result.Grading;
import org.jspecify.annotations.Nullable;

/**
 * What all the attempts of a run share.
 *
 * @param source the replies to grade again, in place of a model
 */
record Stage(
    Plan plan,
    Grading grading,
    PromptStyle style,
    Prompting prompting,
    Journal journal,
    ModelCalls calls,
    Toolbox toolbox,
    @Nullable Ledger source) {}
