package dev.execbench.internal.parts;

import dev.execbench.internal.run.Ending;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What came of an assignment.
 *
 * @param outOfBudget whether it left attempts unfinished for want of budget
 * @param manifest if it used a toolchain that the directory's manifest lacks
 */
public record Report(Ending ending, boolean outOfBudget, @Nullable String manifest)
    implements Serializable {}
