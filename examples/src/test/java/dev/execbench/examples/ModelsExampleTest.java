package dev.execbench.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.Evaluation;
import dev.execbench.adapters.ModelOptions;
import dev.execbench.adapters.Models;
import dev.execbench.error.ModelException;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.PromptStyle;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.model.Usage;
import dev.execbench.result.Outcome;
import dev.execbench.result.Results;
import dev.execbench.result.Verdict;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The examples of docs/models.md. */
class ModelsExampleTest {
  /** Stands for the client of your own service. */
  interface Assistant {
    record Answer(int status, String text, boolean truncated, int tokensIn, int tokensOut) {}

    Answer ask(String prompt, double temperature, int maxTokens) throws InterruptedException;
  }

  record AssistantAdapter(String id, Assistant client) implements ModelAdapter {
    @Override
    public Reply generate(Request request) throws InterruptedException {
      Assistant.Answer answer =
          client.ask(
              request.text(),
              request.sampling().temperature().orElse(0.0),
              request.sampling().maxTokens().orElse(1024));
      return switch (answer.status()) {
        case 200 ->
            Reply.builder(answer.text())
                .finish(answer.truncated() ? Reply.Finish.LENGTH : Reply.Finish.STOP)
                .usage(Usage.of(answer.tokensIn(), answer.tokensOut()))
                .build();
        case 429 -> throw new ModelException(ModelException.Kind.RATE_LIMITED, "too many calls");
        case 401 -> throw new ModelException(ModelException.Kind.FATAL, "the key was refused");
        default ->
            throw new ModelException(ModelException.Kind.TRANSIENT, "HTTP " + answer.status());
      };
    }
  }

  private record Sum(String id) implements Task {
    @Override
    public Verdict attempt(AttemptContext context) throws InterruptedException {
      String answer = context.ask(Request.chat("What is 4 + 4?")).text();
      return answer.equals("8") ? Verdict.PASSED : Verdict.wrongAnswer(answer);
    }
  }

  @Test
  void theRunnerRetriesForAnAdapterOfYourOwn() throws InterruptedException {
    var answers =
        List.of(
                new Assistant.Answer(429, "", false, 0, 0),
                new Assistant.Answer(200, "8", false, 7, 1))
            .iterator();
    Assistant client = (prompt, temperature, maxTokens) -> answers.next();

    Results results =
        Evaluation.of(Suite.builder("sums", List.of(new Sum("4+4"))).build())
            .model(new AssistantAdapter("assistant-v7", client))
            .retryDelay(Duration.ofMillis(1))
            .run();

    assertThat(results.count(Outcome.PASSED)).isEqualTo(1);
    assertThat(results.usage()).isEqualTo(Usage.of(7, 1));
  }

  @Test
  void aBaseModelOnYourOwnServer() {
    ModelAdapter model =
        Models.of(
            "openai:Qwen/Qwen2.5-Coder-7B",
            ModelOptions.builder()
                .baseUrl("http://localhost:8000/v1")
                .style(PromptStyle.COMPLETION)
                .bodyField("top_k", "40")
                .build());

    assertThat(model.style()).isEqualTo(PromptStyle.COMPLETION);
    assertThat(model.settings()).containsEntry("body.top_k", "40");
  }
}
