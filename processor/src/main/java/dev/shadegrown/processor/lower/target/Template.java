package dev.shadegrown.processor.lower.target;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Target code with the placeholders {@code $0}, {@code $1} and so on. */
public final class Template {
  /** Finds a placeholder; its group is the operand's number. */
  public static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\d+)");

  /** Finds a name that is looked up in a scope, so neither a member nor a number's suffix. */
  public static final Pattern IDENTIFIER =
      Pattern.compile("(?<![\\p{L}\\p{N}_.$])[\\p{L}_$][\\p{L}\\p{N}_$]*");

  private static final Pattern PLAIN_CALL = Pattern.compile("(\\w+)\\(\\$\\d+(?:, \\$\\d+)*\\)");

  private static final Pattern GUARDED = Pattern.compile("(?<![\\w>\\]])\\((\\$\\d+)\\)");

  /** Those of built-ins, by their whole text. Every pass asks about the same few. */
  private static final Map<String, Template> BUILT_IN = new ConcurrentHashMap<>();

  /** Some texts are made for one shader, and a build daemon lives long. */
  private static final int MOST_KEPT = 4096;

  private final String text;
  private final @Nullable String plainCall;
  private final List<Integer> placeholders = new ArrayList<>();
  private final List<String> between = new ArrayList<>();
  private final Set<String> identifiers = new HashSet<>();
  private @Nullable Template unguarded;

  /** Reads a text. */
  public Template(String text) {
    this.text = text;
    Matcher call = PLAIN_CALL.matcher(text);
    plainCall = call.matches() ? call.group(1) : null;
    int end = 0;
    for (Matcher found = PLACEHOLDER.matcher(text); found.find(); end = found.end()) {
      between.add(text.substring(end, found.start()));
      placeholders.add(Integer.valueOf(found.group(1)));
    }
    between.add(text.substring(end));
    for (Matcher found = IDENTIFIER.matcher(text); found.find(); ) {
      identifiers.add(found.group());
    }
  }

  /** The template of a built-in: the last line of its text, since any others are definitions. */
  public static Template of(String lines) {
    Template template = BUILT_IN.get(lines);
    if (template == null) {
      if (BUILT_IN.size() >= MOST_KEPT) {
        BUILT_IN.clear();
      }
      template = new Template(lines.substring(lines.lastIndexOf('\n') + 1));
      BUILT_IN.put(lines, template);
    }
    return template;
  }

  public String text() {
    return text;
  }

  /** The operand of each placeholder, in order. */
  public List<Integer> placeholders() {
    return placeholders;
  }

  /** The text before each placeholder, and then that after the last. */
  public List<String> between() {
    return between;
  }

  /** The same without the parentheses around placeholders, other than a call's. */
  public Template unguarded() {
    if (unguarded == null) {
      unguarded = of(GUARDED.matcher(text).replaceAll("$1"));
    }
    return unguarded;
  }

  /** How often an operand appears. */
  public int uses(int operand) {
    int count = 0;
    for (int i = 0; i < placeholders.size(); i++) {
      count += placeholders.get(i) == operand ? 1 : 0;
    }
    return count;
  }

  /** The names that the text looks up. */
  public Set<String> identifiers() {
    return identifiers;
  }

  /** The function, if the text only calls one with placeholders as its arguments. */
  public @Nullable String plainCall() {
    return plainCall;
  }
}
