package dev.execbench.suites.internal;

import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;

/** A stand-in model that gives a task's own answer, to be graded as it is. */
public record Reference(String answer) implements ModelAdapter {
  @Override
  public String id() {
    return "reference";
  }

  @Override
  public Reply generate(Request request) {
    return Reply.builder(answer).extracted(true).build();
  }
}
