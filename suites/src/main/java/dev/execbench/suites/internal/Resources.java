package dev.execbench.suites.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Files of the jar, each beside the class that owns it. */
public final class Resources {
  private Resources() {}

  public static InputStream open(Class<?> owner, String name) {
    InputStream in = owner.getResourceAsStream(name);
    if (in == null) {
      throw new IllegalStateException("The jar lacks " + name + " beside " + owner.getName());
    }
    return in;
  }

  /** With LF line ends however it was checked out, so that a prompt's hash is the same anywhere. */
  public static String text(Class<?> owner, String name) {
    try (InputStream in = open(owner, name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
