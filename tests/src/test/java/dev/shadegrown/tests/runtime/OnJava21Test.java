package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.MarkClasses;
import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs the runtime's tests again on a JDK 21, with no preview flag. */
@Tag("tools")
final class OnJava21Test {
  private static final String ROOT = System.getProperty("shadegrown.root");

  @Test
  void theRuntimesTestsPass() throws IOException {
    List<String> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      // Maven lists this module's folder of main classes, though it has none.
      if (Files.exists(Path.of(entry))) {
        classPath.add(entry.startsWith(ROOT) ? markedCopy(Path.of(entry)).toString() : entry);
      }
    }
    String out =
        Command.of(
                Tools.jdk21().resolve("bin/java"),
                List.of("-ea", "--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1"),
                List.of(
                    "-Dshadegrown.root=" + ROOT, "-cp", String.join(File.pathSeparator, classPath)),
                Runner.class.getName(),
                List.of("runtime", "parallel", "shared"))
            .limit(Duration.ofMinutes(15))
            .run()
            .succeeded()
            .out();
    assertThat(out).containsMatch("On Java 21, \\d{3,} passed");
  }

  /** The tests are compiled for Java 22, as the runtime is. */
  private static Path markedCopy(Path entry) throws IOException {
    Path copy = Scratch.folder();
    try (FileSystem jar = Files.isRegularFile(entry) ? FileSystems.newFileSystem(entry) : null) {
      Path root = jar == null ? entry : jar.getPath("/");
      for (Path file : Scratch.filesUnder(root)) {
        Path target = copy.resolve(root.relativize(file).toString());
        Files.createDirectories(target.getParent());
        Files.copy(file, target);
      }
    }
    MarkClasses.mark(copy);
    return copy;
  }

  /** Takes the last names of packages of tests. */
  static final class Runner {
    public static void main(String[] packages) {
      SummaryGeneratingListener listener = new SummaryGeneratingListener();
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(
                      Stream.of(packages)
                          .map(
                              name ->
                                  DiscoverySelectors.selectPackage("dev.shadegrown.tests." + name))
                          .toList())
                  .filters(TagFilter.excludeTags("tools"))
                  .build(),
              listener);
      listener
          .getSummary()
          .printFailuresTo(new PrintWriter(System.out, true, StandardCharsets.UTF_8), 12);
      System.out.println(
          "On Java "
              + Runtime.version().feature()
              + ", "
              + listener.getSummary().getTestsSucceededCount()
              + " passed");
      System.exit(listener.getSummary().getTotalFailureCount() == 0 ? 0 : 1);
    }
  }
}
