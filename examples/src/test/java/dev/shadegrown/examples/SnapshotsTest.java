package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds a copy of every example's WGSL and GLSL, so that a change to generated code shows in a
 * diff. {@code -Dshadegrown.update=true} rewrites the copies. Other tests judge the code by running
 * it.
 */
final class SnapshotsTest {
  private static final Path SNAPSHOTS =
      Path.of(System.getProperty("shadegrown.root"), "examples/src/test/snapshots");

  @Test
  void generatedCodeIsAsItWas() throws IOException, URISyntaxException {
    Path generated = Path.of(Saxpy.class.getResource("Saxpy.wgsl").toURI()).getParent();
    if (Boolean.getBoolean("shadegrown.update")) {
      for (String name : shadersIn(Files.createDirectories(SNAPSHOTS))) {
        Files.delete(SNAPSHOTS.resolve(name));
      }
      for (String name : shadersIn(generated)) {
        Files.copy(generated.resolve(name), SNAPSHOTS.resolve(name));
      }
    }
    String fix = "; if the change is meant, run this test with -Dshadegrown.update=true";
    assertWithMessage("the files%s", fix)
        .that(shadersIn(generated))
        .containsExactlyElementsIn(shadersIn(SNAPSHOTS));
    for (String name : shadersIn(generated)) {
      assertWithMessage("%s%s", name, fix)
          .that(Files.readString(generated.resolve(name)))
          .isEqualTo(Files.readString(SNAPSHOTS.resolve(name)));
    }
  }

  private static List<String> shadersIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.matches(".*\\.(wgsl|vert|frag|comp)"))
          .sorted()
          .toList();
    }
  }
}
