package dev.shadegrown.runtime.wgpu;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DxcTest {
  @TempDir Path root;

  /** A file with the fixed part of a Windows version resource. */
  private Path library(String folder, int minor, int build) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(3 << 20).order(ByteOrder.LITTLE_ENDIAN);
    bytes.position(bytes.capacity() - 80_000).putInt(0xFEEF04BD).putInt(0x10000);
    bytes.putInt(1 << 16 | minor).putInt(build << 16);
    return Files.write(
        Files.createDirectories(root.resolve(folder)).resolve(Dxc.FILE), bytes.array());
  }

  @Test
  void takesTheFirstThatIsNewEnough() throws IOException {
    Path old = library("old", 8, 2407);
    Path good = library("Program Files", 8, 2502);
    Path sdk = library("sdk/Bin", 9, 1);
    String path =
        String.join(
            File.pathSeparator,
            "",
            root.toString(),
            old.getParent().toString(),
            "\"" + good.getParent() + "\"");
    assertThat(Dxc.find(path, root + "/sdk")).isEqualTo(good.toString());
    assertThat(Dxc.find(old.getParent().toString(), root + "/sdk")).isEqualTo(sdk.toString());
    assertThat(Dxc.find(old.getParent().toString(), null)).isNull();
    assertThat(Dxc.find(null, null)).isNull();
  }

  @Test
  void ignoresRelativeFolders() throws IOException {
    Path folder = library("here", 9, 1).getParent();
    assertThat(Dxc.find(Path.of("").toAbsolutePath().relativize(folder).toString(), null)).isNull();
  }

  @Test
  void aRefusalByFxcNamesTheFix() {
    String refusal = "Internal error in COMPUTE shader: FXC D3DCompile error (0x80004005): X3500";
    assertThat(ErrorAdvice.explain(refusal)).containsMatch("(?s)dxcompiler.dll.*PATH.*X3500");
    assertThat(ErrorAdvice.explain("another error")).isEqualTo("another error");
  }
}
