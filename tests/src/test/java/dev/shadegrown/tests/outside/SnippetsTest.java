package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Scratch;
import dev.shadegrown.tests.outside.Manual.Block;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles the Java blocks of each page together. A block is a whole file, less the usual imports,
 * or else statements that may use a {@code Gpu gpu}.
 */
class SnippetsTest {
  private static final String IMPORTS =
      Javac.IMPORTS
          + "import dev.shadegrown.runtime.*; import java.nio.*; import java.nio.file.*; ";

  /** The package and imports of a block, with the comments among them. */
  private static final Pattern HEADER =
      Pattern.compile("(?:\\s+|//.*|(?:package|import) [^;]+;)*+");

  private static final Pattern TYPE =
      Pattern.compile(
          "(?s)(?:\\s+|/\\*.*?\\*/|//[^\\n"
              + "]*|@\\w+(?:\\([^)]*\\))?|public |final |abstract |sealed"
              + " )*+(?:class|record|interface|enum) ");

  static Stream<String> pages() {
    return Stream.concat(
            Stream.of(Manual.ROOT.resolve("README.md")).filter(Files::exists),
            Scratch.filesUnder(Manual.ROOT.resolve("docs")).stream())
        .map(file -> Manual.ROOT.relativize(file).toString())
        .filter(page -> page.endsWith(".md") && !javaBlocks(page).isEmpty());
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyBlockCompilesAndItsShadersAreValid(String page) {
    Compiled compiled = compile(withWgsl(page), javaBlocks(page));
    if (!compiled.files(".wgsl").isEmpty()) {
      compiled.validated();
    }
  }

  @Test
  void aBrokenBlockFailsAtItsLineOfThePage() {
    List<Block> blocks = List.of(new Block("java", 40, "int a = 1;\ngpu.nothing(a);\n"));
    assertThat(assertThrows(AssertionError.class, () -> compile(new Javac(), blocks)))
        .hasMessageThat()
        .contains(".java:41:");
  }

  /** A module's declaration needs a project, and is compiled by {@link JavacTest}. */
  private static List<Block> javaBlocks(String page) {
    return Manual.blocks(page).stream()
        .filter(block -> block.language().equals("java"))
        .filter(block -> !block.code().matches("(?s)(open )?module .*"))
        .toList();
  }

  /**
   * Starts with each WGSL block of a page, as the file named just above it or in its first line.
   */
  private static Javac withWgsl(String page) {
    Javac javac = new Javac();
    List<String> lines = Manual.read(Manual.ROOT.resolve(page)).lines().toList();
    for (Block block : Manual.blocks(page)) {
      String around = String.join(" ", lines.subList(Math.max(0, block.line() - 4), block.line()));
      Matcher name = Pattern.compile("\\w+\\.wgsl").matcher(around);
      if (block.language().equals("wgsl") && name.find()) {
        javac.source(name.group(), block.code());
      }
    }
    return javac;
  }

  private static Compiled compile(Javac javac, List<Block> blocks) {
    for (Block block : blocks) {
      String name = "Block" + block.line();
      javac.source(name + ".java", "\n".repeat(block.line() - 1) + asFile(name, block.code()));
    }
    return javac.run().succeeded();
  }

  private static String asFile(String name, String code) {
    Matcher header = HEADER.matcher(code);
    int split = header.lookingAt() ? header.end() : 0;
    String body = code.substring(split);
    if (TYPE.matcher(body).lookingAt()) {
      // A block may show several public types, which would each need a file.
      body = body.replaceAll("(?m)^((?:@\\w+ )*)public ", "$1");
    } else {
      body = "class " + name + " { void block(Gpu gpu) throws Exception { " + body + "}}";
    }
    return code.substring(0, split) + IMPORTS + body;
  }
}
