package dev.execbench.suites.answer;

/**
 * A fenced block of a reply.
 *
 * @param label in lower case; empty if the fence has none
 * @param closed whether a fence ends it
 */
record Block(String label, String code, boolean closed) {}
