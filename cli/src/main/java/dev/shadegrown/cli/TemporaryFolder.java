package dev.shadegrown.cli;

import dev.shadegrown.setup.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that closing deletes. */
record TemporaryFolder(Path path) implements AutoCloseable {
  static TemporaryFolder create() throws IOException {
    return new TemporaryFolder(Files.createTempDirectory("shadegrown"));
  }

  @Override
  public void close() throws IOException {
    Cache.delete(path);
  }
}
