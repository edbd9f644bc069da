package dev.execbench.suites.exe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Reads a page as headless Chromium has built it, once its scripts have run. */
final class Chromium {
  private Chromium() {}

  /** The text of each section of a class, with a bar between the texts of its elements. */
  static List<String> sections(String url, String type, Path folder)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Needs.program("chromium").toString(),
                "--headless",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile"),
                "--virtual-time-budget=30000",
                "--dump-dom",
                url));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    Path dom = folder.resolve("dom.html");
    Process chromium =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(chromium.waitFor(3, TimeUnit.MINUTES)).as("Chromium ended").isTrue();
    } finally {
      chromium.destroyForcibly();
    }
    return Pattern.compile("(?s)<section class=\"" + type + " .*?</section>")
        .matcher(Files.readString(dom))
        .results()
        .map(section -> section.group().replaceAll("(<[^>]*>)++", "|").replace("&gt;", ">"))
        .toList();
  }
}
