package dev.shadegrown.runtime.wgpu;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DeviceFilesTest {
  @ParameterizedTest
  @CsvSource({"null,false", "dri/card0,false", "dri/renderD128,true", "nvidia3,true", "dxg,true"})
  void onlyAGpusFileCounts(String file, boolean gpu, @TempDir Path dev) throws IOException {
    Files.createDirectories(dev.resolve(file));
    assertThat(DeviceFiles.showGpu(dev.toFile())).isEqualTo(gpu);
  }
}
