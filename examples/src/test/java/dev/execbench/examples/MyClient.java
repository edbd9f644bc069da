package dev.execbench.examples;

import dev.execbench.Evaluation;
import dev.execbench.result.Results;
import dev.execbench.result.Transcript;
import dev.execbench.suites.cruxeval.CruxEval;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.testing.Needs;
import java.util.HashMap;
import java.util.Map;

/** Stands in for your model's client: it has learnt three answers in four by heart. */
final class MyClient {
  static final Suite STARTER =
      CruxEval.outputPrediction(SuiteOptions.builder().starter(true).build());

  private final Map<String, String> answers = new HashMap<>();

  MyClient(Suite suite) {
    Results right;
    try {
      right = Evaluation.of(suite).referenceAnswers().run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
    for (int i = 0; i < right.tasks().size(); i++) {
      for (var entry : right.transcript(right.tasks().get(i).attempts().get(0)).entries()) {
        if (entry instanceof Transcript.Call call && i % 4 != 3) {
          answers.put(call.request().text(), call.reply().text());
        }
      }
    }
  }

  static MyClient forCruxEval() {
    Needs.data("cruxeval/cruxeval.jsonl");
    return new MyClient(CruxEval.outputPrediction());
  }

  String complete(String prompt) {
    return "[ANSWER]" + answers.getOrDefault(prompt, "None") + "[/ANSWER]";
  }
}
