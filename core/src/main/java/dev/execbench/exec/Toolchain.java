package dev.execbench.exec;

import com.google.auto.value.AutoValue;

/** What runs a language's programs. A run records it. Immutable. */
@AutoValue
public abstract class Toolchain {
  Toolchain() {}

  public static Toolchain of(String language, String version, String isolation) {
    return new AutoValue_Toolchain(language, version, isolation);
  }

  /** The language's own name, such as {@code python}. */
  public abstract String language();

  /** Such as {@code CPython 3.11.7, hash seed 0}. */
  public abstract String version();

  /** Such as {@code bubblewrap} or {@code landlock}; {@code none} where there is no sandbox. */
  public abstract String isolation();
}
