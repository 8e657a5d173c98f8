package dev.shadegrown.testkit;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A connection to one target of the Chrome DevTools Protocol. */
final class DevTools implements WebSocket.Listener {
  static final Gson GSON = new Gson();
  static final int TIMEOUT_SECONDS = 180;

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  private final AtomicInteger lastId = new AtomicInteger();
  private final Map<Integer, CompletableFuture<JsonObject>> pending = new ConcurrentHashMap<>();
  private final StringBuilder incoming = new StringBuilder();
  private final BiConsumer<String, JsonObject> events;
  private final WebSocket socket;

  /** Connects; {@code events} receives the name and the parameters of each event. */
  DevTools(URI address, BiConsumer<String, JsonObject> events) {
    this.events = events;
    socket = CLIENT.newWebSocketBuilder().buildAsync(address, this).join();
  }

  JsonObject call(String method, Map<String, ?> parameters) {
    int id = lastId.incrementAndGet();
    CompletableFuture<JsonObject> reply = new CompletableFuture<>();
    pending.put(id, reply);
    String request = GSON.toJson(Map.of("id", id, "method", method, "params", parameters));
    synchronized (this) {
      socket.sendText(request, true).join();
    }
    JsonObject message = reply.orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
    if (message.has("error")) {
      throw new AssertionError(method + ": " + message.get("error"));
    }
    return message.getAsJsonObject("result");
  }

  @Override
  public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    incoming.append(part);
    if (last) {
      JsonObject message = JsonParser.parseString(incoming.toString()).getAsJsonObject();
      incoming.setLength(0);
      if (message.has("id")) {
        requireNonNull(pending.remove(message.get("id").getAsInt())).complete(message);
      } else {
        events.accept(message.get("method").getAsString(), message.getAsJsonObject("params"));
      }
    }
    from.request(1);
    return null;
  }

  @Override
  public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
    onError(from, new IOException("Chromium closed the connection: " + status + " " + reason));
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable error) {
    pending.values().forEach(reply -> reply.completeExceptionally(error));
  }
}
