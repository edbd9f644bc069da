package dev.execbench.data;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.ZipException;

/** Says why a file cannot be read, in the terms of the person who wrote it. */
final class Causes {
  private static final String DUPLICATE = "Duplicate field '";

  private Causes() {}

  static String of(IOException e) {
    if (e instanceof TextReader.Refused) {
      return String.valueOf(e.getMessage());
    }
    if (e instanceof EOFException) {
      return "the gzip file is cut short";
    }
    if (e instanceof ZipException) {
      return "the gzip file is damaged: " + e.getMessage();
    }
    if (e instanceof StreamConstraintsException) {
      return "a number is over the limit of " + RowParser.MAX_DIGITS + " digits";
    }
    return e instanceof JsonProcessingException json
        ? syntax(json.getOriginalMessage())
        : "cannot be read: " + e.getMessage();
  }

  private static String syntax(String message) {
    if (message.startsWith("Unexpected end-of-input")) {
      return "the file is cut short, in the middle of a JSON value";
    }
    if (message.startsWith(DUPLICATE)) {
      String key = message.substring(DUPLICATE.length(), message.length() - 1);
      return "the key " + Values.quote(key) + " appears twice";
    }
    if (message.matches("Illegal unquoted character \\(\\(CTRL-CHAR, code 1[03]\\).*")) {
      return "not valid JSON: the line ends inside a string";
    }
    // The rest of Jackson's text is advice on configuring Jackson.
    String plain =
        message.split(" \\((for \\w+ starting at|not recognized as|consider )|: enable `", 2)[0];
    return "not valid JSON: " + plain.replaceAll("\\p{Cc}", "?");
  }
}
