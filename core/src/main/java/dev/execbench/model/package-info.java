/** Asking a model: {@link dev.execbench.model.ModelAdapter}, its requests and its replies. */
@NullMarked
package dev.execbench.model;

import org.jspecify.annotations.NullMarked;
