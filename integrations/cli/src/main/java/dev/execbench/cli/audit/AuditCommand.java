package dev.execbench.cli.audit;

import com.google.auto.service.AutoService;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.execbench.cli.Columns;
import dev.execbench.cli.Console;
import dev.execbench.cli.Subcommand;
import dev.execbench.cli.run.SuiteArgs;
import dev.execbench.result.Grading;
import dev.execbench.suites.audit.Audit;
import dev.execbench.suites.audit.Findings;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code execbench audit}: lists the tasks that say nothing about a model. */
@AutoService(Subcommand.class)
@Command(
    name = "audit",
    description = "List the tasks that nobody could pass here, or that an empty answer passes.")
public final class AuditCommand implements Subcommand {
  @Parameters(paramLabel = "SUITE", description = "See `list`.")
  private String suiteId = "";

  @Option(names = "--grading", paramLabel = "RULES", description = "strict (default) or published.")
  private Grading grading = Grading.STRICT;

  @Option(names = "--tag", paramLabel = "TAG=VALUE", description = "Only the tasks with this tag.")
  private Map<String, String> tags = new LinkedHashMap<>();

  @Mixin private SuiteArgs suiteArgs = new SuiteArgs();

  @Override
  public int run(Console console) throws IOException, InterruptedException {
    Suite suite = SuiteProvider.find(suiteId).create(suiteId, suiteArgs.over(SuiteOptions.DEFAULT));
    Findings findings =
        Audit.of(suite)
            .grading(grading)
            .where(task -> task.tags().entrySet().containsAll(tags.entrySet()))
            .onProgress(progress -> console.status(progress.done() + " of " + progress.total()))
            .run();
    console.print(findings.toString());
    if (!findings.flagged().isEmpty()) {
      Columns table = new Columns();
      findings.flagged().forEach((id, reason) -> table.add(id, reason));
      console.print(table.toString());
      console.print("To leave them out, save this command's --json and give it to --skip-flagged.");
    }
    Multiset<String> unchecked = TreeMultiset.create(findings.unchecked().values());
    unchecked.forEachEntry(
        (reason, count) -> console.print("Unchecked (" + count + "): " + reason));
    console.json(
        ImmutableMap.of(
            "suite", suiteId,
            "tasks", findings.tasks(),
            "flagged", rows(findings.flagged()),
            "unchecked", rows(findings.unchecked())));
    return DONE;
  }

  private static List<?> rows(Map<String, String> reasons) {
    return reasons.entrySet().stream()
        .map(task -> ImmutableMap.of("id", task.getKey(), "reason", task.getValue()))
        .toList();
  }
}
