package dev.shadegrown.tests.outside;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The code blocks of the README and the pages under docs. */
final class Manual {
  static final Path ROOT = Path.of(System.getProperty("shadegrown.root"));

  private static final Pattern FENCED = Pattern.compile("(?ms)^( *)```(\\w*)\\n(.*?)^\\1```$");

  /** A fenced block, whose code starts at this line of its page. */
  record Block(String language, int line, String code) {}

  private Manual() {}

  static List<Block> blocks(String page) {
    String text = read(ROOT.resolve(page));
    return FENCED
        .matcher(text)
        .results()
        .map(
            block -> {
              int line = (int) text.substring(0, block.start(3)).lines().count() + 1;
              return new Block(
                  block.group(2), line, block.group(3).indent(-block.group(1).length()));
            })
        .toList();
  }

  /** Returns the first block of a page that holds some text. */
  static String block(String page, String containing) {
    return blocks(page).stream()
        .map(Block::code)
        .filter(code -> code.contains(containing))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No block of " + page + " holds " + containing));
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
