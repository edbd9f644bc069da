package dev.execbench.suites.cibench;

import com.google.errorprone.annotations.FormatMethod;
import dev.execbench.suites.internal.Resources;
import dev.execbench.value.Bytes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** The notebooks in the jar, and the data that they read, which is the same on every JVM. */
final class Starter {
  private static final List<String> MODULES =
      List.of(
          "pandas",
          "matplotlib",
          "seaborn",
          "scipy",
          "sklearn",
          "lightgbm",
          "nltk",
          "opencv",
          "pytorch",
          "tensorflow");

  private Starter() {}

  static Map<String, Notebook> notebooks() {
    Map<String, Bytes> data =
        Map.of(
            "data/orders.csv", orders(),
            "data/plants.csv", plants(),
            "data/weather.csv", weather(),
            "data/reviews.txt", reviews(),
            "data/tiles.ppm", tiles());
    Map<String, Notebook> notebooks = new LinkedHashMap<>();
    for (String module : MODULES) {
      for (String id : List.of(module + "-1", module + "-2")) {
        Notebook notebook =
            MarkdownNotebook.read(id, Resources.text(Starter.class, "starter/" + id + ".md"));
        Map<String, Bytes> files = new HashMap<>(data);
        files.keySet().retainAll(Inputs.named(notebook));
        notebooks.put(id, notebook.withInputs(files, Map.of()));
      }
    }
    return notebooks;
  }

  private static Bytes orders() {
    Random random = new Random(1);
    StringBuilder csv = new StringBuilder("date,region,product,units,price\n");
    for (int i = 0; i < 240; i++) {
      int product = random.nextInt(4);
      row(
          csv,
          "2024-%02d-%02d,%s,%s,%s,%.2f",
          1 + i / 20,
          1 + random.nextInt(28),
          pick(random, "north", "south", "east", "west"),
          List.of("kettle", "lamp", "rug", "stool").get(product),
          random.nextInt(15) == 0 ? "" : Integer.toString(1 + random.nextInt(12)),
          15 + 9 * product + 6 * random.nextDouble());
    }
    return Bytes.of(csv.toString());
  }

  private static Bytes plants() {
    Random random = new Random(2);
    StringBuilder csv = new StringBuilder("soil,water,light,height,flowered\n");
    for (int i = 0; i < 300; i++) {
      double water = 1 + 4 * random.nextDouble();
      double light = 4 + 8 * random.nextDouble();
      double height = 5 + 3 * water + 1.5 * light + 2 * (i % 3) + 2 * random.nextGaussian();
      int flowered = height + 3 * random.nextGaussian() > 28 ? 1 : 0;
      String soil = List.of("sand", "clay", "loam").get(i % 3);
      row(csv, "%s,%.2f,%.2f,%.1f,%d", soil, water, light, height, flowered);
    }
    return Bytes.of(csv.toString());
  }

  private static Bytes weather() {
    Random random = new Random(3);
    StringBuilder csv = new StringBuilder("day,temperature,rain\n");
    for (int day = 1; day <= 365; day++) {
      double season = 11 - 9 * StrictMath.cos(2 * Math.PI * day / 365);
      double rain = Math.max(0, 4 * random.nextGaussian());
      row(csv, "%d,%.1f,%.1f", day, season + 2 * random.nextGaussian(), rain);
    }
    return Bytes.of(csv.toString());
  }

  private static Bytes reviews() {
    Random random = new Random(4);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 80; i++) {
      row(
          text,
          "The %s %s %s, and %s.",
          pick(random, "kettle", "kettle", "lamp", "rug", "stools"),
          pick(random, "arrived", "worked", "looked", "arrived"),
          pick(random, "quickly", "badly", "well", "late", "well"),
          pick(random, "I love it", "we returned it", "I am returning it", "my sister loves it"));
    }
    return Bytes.of(text.toString());
  }

  /** Bright squares of several sizes on a dark, noisy ground. */
  private static Bytes tiles() {
    Random random = new Random(5);
    StringBuilder ppm = new StringBuilder("P3\n96 64\n255\n");
    for (int pixel = 0; pixel < 96 * 64; pixel++) {
      int x = pixel % 96;
      int y = pixel / 96;
      int tile = x / 32 + 3 * (y / 32);
      boolean inside = Math.max(Math.abs(x % 32 - 16), Math.abs(y % 32 - 16)) < 4 + 2 * tile;
      int level = (inside ? 190 : 30) + random.nextInt(25);
      row(ppm, "%d %d %d", level, level - 4 * tile, inside ? 40 * tile : level);
    }
    return Bytes.of(ppm.toString());
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @FormatMethod
  private static void row(StringBuilder out, String format, Object... values) {
    out.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
