package dev.execbench.scoring.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.execbench.testing.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Headless Chromium, with its console and its requests on record. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;
  private final Path folder;
  private int pages;

  /** Pages and downloads go in {@code folder}. */
  Browser(Path folder) {
    this.folder = folder;
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Needs.program("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1280,1000");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setExperimentalOption("prefs", Map.of("download.default_directory", folder.toString()));
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
    // Given both programs, Selenium never starts its manager, which would go on the network.
    ChromeDriverService service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Needs.program("chromedriver").toFile())
            .withTimeout(Duration.ofMinutes(2))
            .build();
    driver = new ChromeDriver(service, options);
  }

  Path open(HtmlReport report) throws IOException {
    return open(report, "");
  }

  Path open(HtmlReport report, String fragment) throws IOException {
    Path file = folder.resolve("report-" + ++pages + ".html");
    report.writeTo(file);
    visit(file.toUri() + fragment);
    return file;
  }

  void visit(String url) {
    driver.get(url);
  }

  /** The first element that matches, once there is one. */
  WebElement find(String selector) {
    await(() -> !all(selector).isEmpty());
    return all(selector).get(0);
  }

  List<WebElement> all(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  /** The exact text of each element that matches now. */
  List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            script(
                "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
                selector);
    return texts.stream().map(String.class::cast).toList();
  }

  /** The exact text of the first element that matches, once there is one. */
  String text(String selector) {
    find(selector);
    return texts(selector).get(0);
  }

  /** The text of a part of the open attempt, by its caption. */
  String block(String caption) {
    return text("[data-name='" + caption + "'] pre");
  }

  void choose(String list, String option) {
    new Select(find("select[name='" + list + "']")).selectByVisibleText(option);
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  Object script(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  void devTools(String command, Map<String, Object> parameters) {
    driver.executeCdpCommand(command, parameters);
  }

  void await(BooleanSupplier condition) {
    new WebDriverWait(driver, Duration.ofSeconds(30), Duration.ofMillis(20))
        .withMessage(() -> "Console: " + console())
        .until(unused -> condition.getAsBoolean());
  }

  /** The console's messages since this was last called. */
  List<String> console() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** What our pages asked for since this was last called, but for themselves and their own data. */
  List<String> requests() throws IOException {
    List<String> urls = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    for (LogEntry entry : driver.manage().logs().get("performance")) {
      JsonNode event = json.readTree(entry.getMessage()).get("message");
      String page = event.at("/params/documentURL").asText();
      if (event.get("method").asText().equals("Network.requestWillBeSent")
          && !page.startsWith("chrome")) {
        urls.add(event.at("/params/request/url").asText());
      }
    }
    urls.removeIf(url -> url.matches("(?s)(data|blob):.*|file:.*/report-\\d+\\.html"));
    return urls;
  }

  void assertQuiet() throws IOException {
    List<String> requests = requests();
    assertThat(console()).as("console").isEmpty();
    assertThat(requests).as("requests").isEmpty();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
