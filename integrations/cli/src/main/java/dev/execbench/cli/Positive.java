package dev.execbench.cli;

import java.math.BigDecimal;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converters for options whose value must be above zero, so that the error names the option. */
public final class Positive {
  private Positive() {}

  /** A whole number from 1. */
  public static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) whole(text, Integer.MAX_VALUE);
    }
  }

  /** As {@link Count}, for amounts such as tokens. */
  public static final class Amount implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return whole(text, Long.MAX_VALUE);
    }
  }

  /** Seconds, with up to three decimals. */
  public static final class Seconds implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      if (text.matches("\\d{1,7}(\\.\\d{1,3})?")) {
        long millis = new BigDecimal(text).movePointRight(3).longValueExact();
        if (millis > 0) {
          return Duration.ofMillis(millis);
        }
      }
      throw new TypeConversionException("'" + text + "' is not a number of seconds, such as 2.5");
    }
  }

  private static long whole(String text, long most) {
    long number = text.strip().matches("\\d{1,18}") ? Long.parseLong(text.strip()) : 0;
    if (number < 1 || number > most) {
      throw new TypeConversionException("'" + text + "' is not a whole number from 1");
    }
    return number;
  }
}
