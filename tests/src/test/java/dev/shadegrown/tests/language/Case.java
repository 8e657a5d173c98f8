package dev.shadegrown.tests.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;

/**
 * One entry of a {@code .cases} file: a line {@code == name [-> expected]}, a method body, and
 * after a line {@code --}, members that it and later cases use.
 */
record Case(String name, String expected, String body, String members) {
  static List<Case> read(String file) {
    try (InputStream in = Case.class.getResourceAsStream(file + ".cases")) {
      return Arrays.stream(new String(in.readAllBytes(), UTF_8).split("(?m)^== ", -1))
          .skip(1)
          .map(Case::parse)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Case parse(String text) {
    String[] head = text.substring(0, text.indexOf('\n')).split(" -> ", 2);
    String[] code = text.substring(text.indexOf('\n') + 1).split("(?m)^--\n", 2);
    return new Case(
        head[0], head.length > 1 ? head[1] : "", code[0], code.length > 1 ? code[1] : "");
  }
}
