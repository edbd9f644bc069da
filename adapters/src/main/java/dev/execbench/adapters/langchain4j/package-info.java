/** Evaluates a LangChain4j chat model. The caller supplies {@code langchain4j-core}. */
@NullMarked
package dev.execbench.adapters.langchain4j;

import org.jspecify.annotations.NullMarked;
