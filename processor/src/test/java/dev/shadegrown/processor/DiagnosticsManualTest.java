package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Tag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual and the tests in step with the tags. */
class DiagnosticsManualTest {
  private static final Path ROOT = Path.of(System.getProperty("shadegrown.root"));
  private static final String HEAD = "| Tag | What it refuses | Fix |\n|---|---|---|\n";

  private static List<Tag> tags() {
    return ArchitectureTest.CLASSES.stream()
        .filter(type -> type.isEnum() && type.isAssignableTo(Tag.class))
        .flatMap(type -> Stream.of(type.reflect().getEnumConstants()))
        .map(Tag.class::cast)
        .sorted(Comparator.comparing(Tag::id))
        .toList();
  }

  @Test
  void noTwoStagesShareATag() {
    assertThat(tags().stream().map(Tag::id).toList()).containsNoDuplicates();
  }

  @Test
  void theManualHasARowForEachTag() throws IOException {
    Path manual = ROOT.resolve("docs/diagnostics.md");
    String text = Files.readString(manual);
    String wanted =
        text.substring(0, text.indexOf(HEAD))
            + HEAD
            + tags().stream()
                .map(
                    tag ->
                        "| `"
                            + tag.id()
                            + "` | "
                            + cell(explained(tag).what())
                            + " | "
                            + cell(explained(tag).fix())
                            + " |\n")
                .collect(Collectors.joining());
    if (Boolean.getBoolean("shadegrown.update")) {
      Files.writeString(manual, wanted);
    }
    assertWithMessage("run with -Dshadegrown.update to rewrite the table")
        .that(Files.readString(manual))
        .isEqualTo(wanted);
  }

  private static Explained explained(Tag tag) {
    try {
      return requireNonNull(
          tag.getClass().getField(tag.name()).getAnnotation(Explained.class), tag.id());
    } catch (NoSuchFieldException e) {
      throw new LinkageError(tag.id(), e);
    }
  }

  private static String cell(String sentence) {
    return sentence.replace("|", "\\|").replaceFirst("\\.$", "");
  }

  @Test
  void eachTagHasATest() throws IOException {
    StringBuilder tests = new StringBuilder();
    for (String module : List.of("processor", "tests")) {
      try (Stream<Path> files = Files.walk(ROOT.resolve(module + "/src/test"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          tests.append(Files.readString(file, java.nio.charset.StandardCharsets.ISO_8859_1));
        }
      }
    }
    List<String> untested =
        tags().stream()
            .map(Tag::id)
            .filter(
                id ->
                    Stream.of("[" + id + "]", '"' + id + '"', "// " + id + ":")
                        .noneMatch(form -> tests.indexOf(form) >= 0))
            .toList();
    assertThat(untested).isEmpty();
  }
}
