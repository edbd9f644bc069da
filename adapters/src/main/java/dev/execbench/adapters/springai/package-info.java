/** Evaluates a Spring AI 2 chat model. The caller supplies {@code spring-ai-model}. */
@NullMarked
package dev.execbench.adapters.springai;

import org.jspecify.annotations.NullMarked;
