package dev.shadegrown.setup;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Folders that are filled once and then shared by every build of one user.
 *
 * @param root the folder that holds the entries
 */
public record Cache(Path root) {
  private static final String MARK = ".complete";

  /** Writes the content of an entry. */
  @FunctionalInterface
  public interface Installer {
    /** Fills {@code folder}, which exists and is empty. */
    void install(Path folder) throws IOException;
  }

  /** Returns {@code $XDG_CACHE_HOME/shadegrown}, which is {@code ~/.cache/shadegrown} if unset. */
  public static Cache ofUser() {
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    String caches = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    Path base = caches.isEmpty() ? Path.of(home, ".cache") : Path.of(caches);
    return new Cache(base.toAbsolutePath().resolve("shadegrown"));
  }

  /**
   * Returns the folder of an entry, after filling it if no process has yet. It is filled in place,
   * since installed programs hold their own path; a mark tells a whole entry from a broken-off one.
   */
  public Path entry(String name, Installer installer) {
    Path folder = root.resolve(name);
    if (holds(name)) {
      return folder;
    }
    // A file lock keeps out other processes only, so threads queue here.
    synchronized (Cache.class) {
      try {
        Files.createDirectories(root);
        try (FileChannel lock = FileChannel.open(root.resolve(name + ".lock"), CREATE, WRITE)) {
          lock.lock();
          if (!holds(name)) {
            delete(folder);
            installer.install(Files.createDirectories(folder));
            Files.createFile(folder.resolve(MARK));
          }
        }
      } catch (IOException e) {
        throw new SetupException("Could not set up " + folder, e);
      }
    }
    return folder;
  }

  boolean holds(String name) {
    return Files.exists(root.resolve(name).resolve(MARK));
  }

  /** Deletes a folder and all that it holds, if it exists, without following links. */
  public static void delete(Path folder) throws IOException {
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
