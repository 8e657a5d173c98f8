package dev.shadegrown.testkit;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;

/** A tab of the {@link Browser}. */
public final class Page implements AutoCloseable {
  private final List<String> problems = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> loaded = new CompletableFuture<>();
  private final DevTools tools;
  private final Runnable close;

  Page(URI target, URI address, Runnable close) {
    this.close = close;
    tools = new DevTools(target, this::onEvent);
    for (String domain : List.of("Page", "Runtime", "Log")) {
      tools.call(domain + ".enable", Map.of());
    }
    resize(800, 600);
    tools.call("Page.navigate", Map.of("url", address.toString()));
    loaded.orTimeout(DevTools.TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
  }

  /**
   * Runs the body of an async function whose parameter {@code input} is a value sent as JSON, and
   * returns its result as JSON, in which typed arrays are arrays. An exception fails the test.
   */
  public JsonElement evaluate(String script, Object input) {
    String expression =
        """
        (async input => {%s
        })(%s).then(result =>
            JSON.stringify(result, (key, value) => ArrayBuffer.isView(value) ? [...value] : value))
        """
            .formatted(script, DevTools.GSON.toJson(input));
    JsonObject reply =
        tools.call("Runtime.evaluate", Map.of("expression", expression, "awaitPromise", true));
    if (reply.has("exceptionDetails")) {
      throw new AssertionError(describe(reply.getAsJsonObject("exceptionDetails")));
    }
    JsonElement json = reply.getAsJsonObject("result").get("value");
    return json == null ? JsonNull.INSTANCE : JsonParser.parseString(json.getAsString());
  }

  /** Runs a script that takes no input. */
  public JsonElement evaluate(String script) {
    return evaluate(script, Map.of());
  }

  /** Sets the size of the viewport. */
  public void resize(int width, int height) {
    tools.call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Returns what the viewport shows. */
  public BufferedImage screenshot() {
    String png = tools.call("Page.captureScreenshot", Map.of()).get("data").getAsString();
    byte[] bytes = Base64.getDecoder().decode(png);
    return Scratch.unchecked(() -> ImageIO.read(new ByteArrayInputStream(bytes)));
  }

  /** Returns the uncaught exceptions, and the console's errors and warnings, so far. */
  public List<String> problems() {
    return List.copyOf(problems);
  }

  @Override
  public void close() {
    close.run();
  }

  private void onEvent(String event, JsonObject parameters) {
    switch (event) {
      case "Page.loadEventFired" -> loaded.complete(true);
      case "Runtime.exceptionThrown" ->
          problems.add(describe(parameters.getAsJsonObject("exceptionDetails")));
      case "Runtime.consoleAPICalled" -> report(parameters.get("type"), parameters.get("args"));
      case "Log.entryAdded" -> {
        JsonObject entry = parameters.getAsJsonObject("entry");
        report(entry.get("level"), entry.get("text"));
      }
      default -> {}
    }
  }

  private void report(JsonElement level, JsonElement message) {
    if (List.of("error", "warning").contains(level.getAsString())) {
      problems.add(message.toString());
    }
  }

  private static String describe(JsonObject details) {
    JsonObject exception = details.getAsJsonObject("exception");
    boolean described = exception != null && exception.has("description");
    return described ? exception.get("description").getAsString() : details.toString();
  }
}
