package dev.execbench.model;

import dev.execbench.value.Bytes;

/**
 * A picture for a model to look at. Immutable.
 *
 * @param mediaType such as {@code image/png}
 * @param data the file's bytes
 */
public record Image(String mediaType, Bytes data) {}
