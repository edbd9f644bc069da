package dev.execbench.executors.internal.wire;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.execbench.error.InputException;
import java.io.IOException;
import java.time.DateTimeException;

/**
 * Writes and reads {@link Messages} as JSON. A missing or unknown field is an error, so that two
 * versions of ExecBench cannot run a program other than as it was asked.
 */
public final class Wire {
  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxStringLength(Integer.MAX_VALUE)
                          .maxNestingDepth(Faults.MAX_DEPTH)
                          .maxTokenCount(Faults.MAX_TOKENS)
                          .build())
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .build())
          .addModule(Values.module())
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private Wire() {}

  /** The JSON of a message, or of plain maps and lists. */
  public static byte[] write(Object message) {
    try {
      return JSON.writeValueAsBytes(message);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
  }

  /**
   * Reads a message.
   *
   * @throws InputException if {@code json} is not one of that type
   */
  public static <T> T read(byte[] json, Class<T> type) {
    String cause = "it is null";
    try {
      T message = JSON.readValue(json, type);
      if (message != null) {
        return message;
      }
    } catch (IOException | IllegalArgumentException | DateTimeException e) {
      cause = Faults.describe(e);
    }
    throw new InputException("The body is not the JSON that was expected: " + cause);
  }
}
