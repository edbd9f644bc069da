package dev.execbench.junit;

import dev.execbench.error.InputException;
import dev.execbench.result.Metric;
import dev.execbench.result.Results;
import dev.execbench.scoring.report.HtmlReport;
import dev.execbench.scoring.report.ScoredRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The page that explains a failure. */
final class ReportFile {
  private ReportFile() {}

  /** Writes the page and gives its address; or says why not, so as not to hide the failure. */
  static String write(List<Results> runs, List<Metric> metrics) {
    String name = OutputFolder.fresh(runs.get(0).info().suite()) + ".html";
    Path file = OutputFolder.root().resolve("reports").resolve(name);
    try {
      HtmlReport.of(
              runs.stream()
                  .map(run -> metrics.isEmpty() ? ScoredRun.of(run) : ScoredRun.of(run, metrics))
                  .toList())
          .writeTo(file);
      return file.toUri().toString();
    } catch (IOException | UncheckedIOException | InputException e) {
      return "could not be written to " + file + ": " + e;
    }
  }
}
