package dev.execbench.adapters.internal.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.execbench.adapters.internal.Json;
import dev.execbench.model.Message;

/** What an API wants back unchanged, filed under its name so that no other API is sent it. */
final class ProviderState {
  private ProviderState() {}

  static String save(String api, JsonNode state) {
    return Json.object().set(api, state).toString();
  }

  /** The state, or a missing node. */
  static JsonNode load(String api, Message message) {
    return Json.parse(message.providerState().orElse("{}")).path(api);
  }
}
