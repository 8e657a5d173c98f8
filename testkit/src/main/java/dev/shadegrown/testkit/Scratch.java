package dev.shadegrown.testkit;

import dev.shadegrown.setup.Cache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Temporary folders that last until the JVM ends. */
public final class Scratch {
  private static final Path ROOT = createRoot();

  private Scratch() {}

  /** Returns a new, empty folder. */
  public static Path folder() {
    return unchecked(() -> Files.createTempDirectory(ROOT, ""));
  }

  /** Writes a file, making its folders first, and returns it. */
  public static Path write(Path file, String text) {
    return unchecked(
        () -> {
          Files.createDirectories(file.getParent());
          return Files.writeString(file, text);
        });
  }

  /** Returns the files at any depth under a folder, sorted. */
  public static List<Path> filesUnder(Path folder) {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  interface Io<T> {
    T call() throws IOException;
  }

  static <T> T unchecked(Io<T> work) {
    try {
      return work.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path createRoot() {
    Path root = unchecked(() -> Files.createTempDirectory("shadegrown-test"));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(root)));
    return root;
  }

  private static void cleanUp(Path root) {
    // A browser that is still running would write its profile again.
    ProcessHandle.current().children().forEach(Command::kill);
    try {
      Cache.delete(root);
    } catch (IOException | UncheckedIOException e) {
      System.err.println("Could not delete " + root + ": " + e);
    }
  }
}
