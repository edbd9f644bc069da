package dev.execbench.suites.internal.python;

import java.util.List;

/**
 * A solution and its tests.
 *
 * @param preamble what the prompt supplies, such as imports and helpers, to run before the code
 * @param testPreamble the like for the tests, which take their helpers from it and not from the
 *     solution
 * @param names all that the tests take from the solution
 */
public record TestedCode(
    String preamble, String code, String testPreamble, String tests, List<String> names) {}
