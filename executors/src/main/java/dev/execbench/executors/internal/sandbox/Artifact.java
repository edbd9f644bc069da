package dev.execbench.executors.internal.sandbox;

import dev.execbench.value.Bytes;
import java.util.Map;

/** What a compiler made. A worker is sent it once, and shows it to its own runs alone. */
public final class Artifact {
  /** Where a job finds the files, from its working directory, in every kind of sandbox. */
  public static final String FOLDER = "../program/files";

  private final String id;
  private final Map<String, Bytes> files;
  private volatile boolean released;

  Artifact(long id, Map<String, Bytes> files) {
    this.id = Long.toString(id);
    this.files = files;
  }

  public boolean released() {
    return released;
  }

  void release() {
    released = true;
  }

  String id() {
    return id;
  }

  Map<String, Bytes> files() {
    return files;
  }

  long size() {
    return files.values().stream().mapToLong(file -> 4096L + file.size()).sum();
  }
}
