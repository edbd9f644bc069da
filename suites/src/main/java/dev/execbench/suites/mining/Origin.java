package dev.execbench.suites.mining;

/** The repository that a function came from. */
record Origin(String language, String repository, String commit, String licence) {}
