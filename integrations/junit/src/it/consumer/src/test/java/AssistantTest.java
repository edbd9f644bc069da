import static dev.execbench.junit.ExecBenchAssertions.assertThat;

import dev.execbench.Evaluation;
import dev.execbench.model.ModelAdapter;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.cruxeval.CruxEval;
import dev.execbench.task.SuiteOptions;
import org.junit.jupiter.api.Test;

class AssistantTest {
  @Test
  void findsInputs() throws InterruptedException {
    var suite = CruxEval.inputPrediction(SuiteOptions.builder().starter(true).build());
    var model = ModelAdapter.of("assistant", Assistant::complete);
    assertThat(Evaluation.of(suite).model(model).run()).score(PassAtK.of(1)).isAtLeast(0.6);
  }
}
