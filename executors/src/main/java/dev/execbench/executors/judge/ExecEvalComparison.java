package dev.execbench.executors.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.execbench.value.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** ExecEval's comparison. It tries lines first, but equal lines always have equal tokens. */
final class ExecEvalComparison {
  /** What Python splits on. */
  private static final Splitter TOKENS =
      Splitter.on(CharMatcher.whitespace().or(CharMatcher.inRange('\u001c', '\u001f')))
          .omitEmptyStrings();

  private static final Set<String> ANY_CASE = Set.of("yes", "no", "true", "false");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,4})?");
  private static final Pattern NAN = Pattern.compile("(?i)[+-]?nan");
  private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?inf(inity)?");
  private static final BigDecimal TOLERANCE = new BigDecimal("1e-12");
  private static final int BITS = 129;
  private static final int LONGEST = 20_000;

  private ExecEvalComparison() {}

  static Optional<String> mismatch(Bytes expected, Bytes actual) {
    return TextCheckers.compare(
        "token", tokens(expected), tokens(actual), ExecEvalComparison::same, text -> text);
  }

  private static Iterator<String> tokens(Bytes bytes) {
    try {
      ByteBuffer buffer = ByteBuffer.wrap(bytes.toByteArray());
      return TOKENS
          .split(
              UTF_8
                  .newDecoder()
                  .onMalformedInput(CodingErrorAction.IGNORE)
                  .decode(buffer)
                  .toString())
          .iterator();
    } catch (CharacterCodingException e) {
      throw new AssertionError(e);
    }
  }

  private static boolean same(String expected, String actual) {
    if (expected.equals(actual)) {
      return true;
    }
    if (!isFloat(expected) || !isFloat(actual)) {
      return Ascii.equalsIgnoreCase(expected, actual)
          && ANY_CASE.contains(Ascii.toLowerCase(actual));
    }
    if (NAN.matcher(expected).matches() || NAN.matcher(actual).matches()) {
      return true;
    }
    if (INFINITY.matcher(expected).matches() || INFINITY.matcher(actual).matches()) {
      return INFINITY.matcher(expected).matches()
          && INFINITY.matcher(actual).matches()
          && expected.startsWith("-") == actual.startsWith("-");
    }
    BigDecimal error = rounded(expected).subtract(rounded(actual), MathContext.DECIMAL128);
    return error.abs().compareTo(TOLERANCE) <= 0;
  }

  private static boolean isFloat(String token) {
    return (token.length() <= LONGEST && NUMBER.matcher(token).matches())
        || NAN.matcher(token).matches()
        || INFINITY.matcher(token).matches();
  }

  /** As a float of 129 bits. That only matters where its last bit is worth 1e-12 or so. */
  private static BigDecimal rounded(String token) {
    BigDecimal value = new BigDecimal(token);
    int bits = value.precision() - value.scale() < 20 ? 0 : value.abs().toBigInteger().bitLength();
    if (bits == 0) {
      return value;
    }
    BigDecimal power = new BigDecimal(BigInteger.ONE.shiftLeft(Math.abs(bits - BITS)));
    BigDecimal lastBit = bits >= BITS ? power : BigDecimal.ONE.divide(power);
    return value.divide(lastBit, 0, RoundingMode.HALF_EVEN).multiply(lastBit);
  }
}
