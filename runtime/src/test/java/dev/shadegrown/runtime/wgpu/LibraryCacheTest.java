package dev.shadegrown.runtime.wgpu;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LibraryCacheTest {
  private static final byte[] LIBRARY = new byte[1 << 20];

  @TempDir Path home;
  private URL source;

  private Path unpack() {
    return new LibraryCache(home).unpack(source, "library.so", 7, LIBRARY.length);
  }

  @BeforeEach
  void writeSource() throws IOException {
    new Random(1).nextBytes(LIBRARY);
    source = Files.write(home.resolve("source"), LIBRARY).toUri().toURL();
  }

  @Test
  void manyMayUnpackAtOnceIntoAPrivateFolder() throws Exception {
    List<Callable<byte[]>> starts = Collections.nCopies(8, () -> Files.readAllBytes(unpack()));
    try (var threads = Executors.newFixedThreadPool(8)) {
      for (var start : threads.invokeAll(starts)) {
        assertThat(Arrays.equals(start.get(), LIBRARY)).isTrue();
      }
    }
    Path folder = unpack().getParent();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
    assertThat(folder.toFile().list()).hasLength(1);
  }

  @Test
  void aTruncatedCopyIsReplaced() throws IOException {
    Files.write(unpack(), new byte[10]);
    assertThat(Files.size(unpack())).isEqualTo(LIBRARY.length);
  }

  @Test
  void aFolderThatOthersCanChangeIsNotUsed() throws IOException {
    assertThat(unpack()).isNotNull();
    Files.setPosixFilePermissions(
        home.resolve(".cache"), PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(unpack()).isNull();
  }
}
