package dev.execbench.internal.plan;

/** All that an evaluation was told. */
public record Order(Plan plan, Selection selection) {}
