/** Reads a repository as git sees it, and never changes it. */
@NullMarked
package dev.execbench.suites.internal.repository;

import org.jspecify.annotations.NullMarked;
