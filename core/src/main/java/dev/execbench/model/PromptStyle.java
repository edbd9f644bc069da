package dev.execbench.model;

/** How a model is prompted. */
public enum PromptStyle {
  /** With messages, as instruction-tuned models are. */
  CHAT,
  /** With a text to continue, as base models are. */
  COMPLETION
}
