package dev.execbench.model;

/**
 * A function that a model may call. Immutable.
 *
 * @param name what the model calls it
 * @param description what it does, for the model to read
 * @param parameters the JSON Schema of its arguments, as JSON text
 */
public record Tool(String name, String description, String parameters) {}
