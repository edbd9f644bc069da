package dev.execbench.suites.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.Evaluation;
import dev.execbench.error.InputException;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Request;
import dev.execbench.result.Grading;
import dev.execbench.result.Verdict;
import dev.execbench.suites.internal.Reference;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AuditTest {
  /** Passes if the reply is {@code wanted}; under published grading, always. */
  private record Echo(String id, String wanted, String own, Set<String> languages)
      implements Auditable {
    @Override
    public Verdict attempt(AttemptContext context) throws InterruptedException {
      boolean right = context.ask(Request.chat("?")).text().equals(wanted);
      return right || context.grading() == Grading.PUBLISHED
          ? Verdict.PASSED
          : Verdict.wrongAnswer("no");
    }

    @Override
    public Optional<ModelAdapter> reference() {
      return wanted.isEmpty() ? Optional.empty() : Optional.of(new Reference("yes"));
    }

    @Override
    public Optional<String> flaw(ExecutorSet executors) {
      return Optional.of(own).filter(reason -> !reason.isEmpty());
    }
  }

  private static final Suite SUITE =
      Suite.builder(
              "echo",
              List.of(
                  new Echo("sound", "yes", "", Set.of()),
                  new Echo("hopeless", "other", "", Set.of()),
                  new Echo("free", "", "", Set.of()),
                  new Echo("own", "yes", "a test is cut short", Set.of()),
                  new Echo("exotic", "yes", "", Set.of("cobol"))))
          .build();

  @Test
  void flagsEachKindOfFault() throws InterruptedException {
    Findings findings = Audit.of(SUITE).run();
    assertThat(findings.flagged().keySet()).containsExactly("hopeless", "free", "own", "exotic");
    assertThat(findings.flagged())
        .containsEntry("hopeless", "the reference answer fails: wrong answer (no)")
        .containsEntry("free", "an empty answer passes")
        .containsEntry("own", "a test is cut short");
    assertThat(findings.flagged().get("exotic")).startsWith("no runtime for cobol: ");
    assertThat(findings.unchecked()).isEmpty();
  }

  @Test
  void auditsUnderTheGradingThatIsAskedFor() throws InterruptedException {
    assertThat(Audit.of(SUITE).grading(Grading.PUBLISHED).run().flagged())
        .containsEntry("sound", "an empty answer passes");
  }

  @Test
  void aRunChecksOnlyTheLanguagesOfItsTasks() throws InterruptedException {
    assertThatThrownBy(() -> Evaluation.of(SUITE).referenceAnswers().run())
        .isInstanceOf(InputException.class)
        .hasMessageContaining("cobol");
    assertThat(Evaluation.of(SUITE).referenceAnswers().limit(2).run().complete()).isTrue();
  }
}
