package dev.shadegrown.processor.lower.common;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Target code with the placeholders {@code $0}, {@code $1} and so on. */
public record Template(String text) {
  /** Finds a placeholder; its group is the operand's number. */
  public static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\d+)");

  /** Finds a name that is looked up in a scope, so neither a member nor a number's suffix. */
  public static final Pattern IDENTIFIER =
      Pattern.compile("(?<![\\p{L}\\p{N}_.$])[\\p{L}_$][\\p{L}\\p{N}_$]*");

  /** How often an operand appears. */
  public int uses(int operand) {
    return (int)
        PLACEHOLDER
            .matcher(text)
            .results()
            .filter(m -> Integer.parseInt(m.group(1)) == operand)
            .count();
  }

  /** The names that the text looks up. */
  public Set<String> identifiers() {
    return IDENTIFIER.matcher(text).results().map(m -> m.group()).collect(Collectors.toSet());
  }
}
