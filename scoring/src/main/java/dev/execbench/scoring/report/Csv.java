package dev.execbench.scoring.report;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Rows of CSV (RFC 4180) that are safe to open in a spreadsheet. */
final class Csv {
  private Csv() {}

  /** Numbers stay numbers; everything else is text, and stays text. */
  static String row(List<?> cells) {
    return cells.stream().map(Csv::cell).collect(joining(",", "", "\n"));
  }

  private static String cell(Object value) {
    String text = value.toString();
    return value instanceof Number || text.isEmpty() ? text : Escape.csv(text);
  }
}
