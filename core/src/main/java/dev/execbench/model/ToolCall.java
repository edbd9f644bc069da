package dev.execbench.model;

/**
 * A model's call of a {@link Tool}. Immutable.
 *
 * @param id ties the call to its result
 * @param name the tool's name, as the model wrote it
 * @param arguments as the model wrote them: meant to be a JSON object, but not checked
 */
public record ToolCall(String id, String name, String arguments) {}
