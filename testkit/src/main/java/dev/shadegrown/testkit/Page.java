package dev.shadegrown.testkit;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;

/** A tab of the {@link Browser}. */
public final class Page implements AutoCloseable {
  static final Gson GSON = new Gson();

  private final List<String> problems = new ArrayList<>();
  private final PlaywrightThread thread;
  private final com.microsoft.playwright.Page tab;

  /** Must be called on {@code thread}. */
  Page(PlaywrightThread thread, com.microsoft.playwright.Page tab) {
    this.thread = thread;
    this.tab = tab;
    tab.onPageError(problems::add);
    tab.onConsoleMessage(
        message -> {
          if (List.of("error", "warning").contains(message.type())) {
            problems.add(message.text());
          }
        });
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
            JSON.stringify(result, (key, value) => ArrayBuffer.isView(value) ? [...value] : value)
                ?? "null")
        """
            .formatted(script, GSON.toJson(input));
    return JsonParser.parseString((String) thread.call(() -> tab.evaluate(expression)));
  }

  /** Runs a script that takes no input. */
  public JsonElement evaluate(String script) {
    return evaluate(script, Map.of());
  }

  /** Clicks, with the mouse, the one element that a Playwright selector finds. */
  public void click(String selector) {
    thread.run(() -> tab.locator(selector).click());
  }

  /** Focuses a field and replaces its text. */
  public void fill(String selector, String text) {
    thread.run(() -> tab.locator(selector).fill(text));
  }

  /** Gives an element the keyboard's focus. */
  public void focus(String selector) {
    thread.run(() -> tab.locator(selector).focus());
  }

  /** Presses a key, such as {@code ArrowRight}, wherever the focus is. */
  public void press(String key) {
    thread.run(() -> tab.keyboard().press(key));
  }

  /** Sets the size of the viewport. */
  public void resize(int width, int height) {
    thread.run(() -> tab.setViewportSize(width, height));
  }

  /** Returns what the viewport shows. */
  public BufferedImage screenshot() {
    byte[] png = thread.call(tab::screenshot);
    return Scratch.unchecked(() -> ImageIO.read(new ByteArrayInputStream(png)));
  }

  /** Returns the uncaught exceptions, and the console's errors and warnings, so far. */
  public List<String> problems() {
    // Playwright delivers events only during a call.
    evaluate("");
    return thread.call(() -> List.copyOf(problems));
  }

  @Override
  public void close() {
    if (!thread.timedOut()) {
      thread.run(tab::close);
    }
  }
}
