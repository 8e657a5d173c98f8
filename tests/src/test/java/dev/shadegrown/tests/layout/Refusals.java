package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compiles declarations in which each line that must be refused ends in {@code // tag: words}, the
 * words being a part of the message. No other line may have an error.
 */
final class Refusals {
  private static final Pattern EXPECTED = Pattern.compile("// ([a-z-]+): (.*)$");

  private Refusals() {}

  static Compiled check(String declarations) {
    String source = Javac.IMPORTS + "class Refused { " + declarations + "}";
    Compiled compiled = Javac.compile(source);
    List<String> lines = source.lines().toList();
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      int number = i + 1;
      List<String> errors =
          compiled.errors().stream()
              .filter(error -> error.line() == number)
              .map(Compiled.Message::text)
              .toList();
      Matcher expected = EXPECTED.matcher(lines.get(i));
      boolean right =
          expected.find()
              ? errors.size() == 1
                  && errors.get(0).contains(expected.group(2))
                  && (expected.group(1).equals("javac")
                      || errors.get(0).startsWith("[" + expected.group(1) + "]"))
              : errors.isEmpty();
      if (!right) {
        faults.add(lines.get(i).strip() + "\n  gave " + errors + "\n");
      }
    }
    assertWithMessage("lines refused wrongly").that(faults).isEmpty();
    assertThat(compiled.errors().stream().filter(error -> error.line() < 1).toList()).isEmpty();
    return compiled;
  }
}
