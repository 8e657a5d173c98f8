package dev.shadegrown.setup;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoftwareDriverTest {
  @ParameterizedTest
  @CsvSource({"dri/renderD128,true", "nvidia3,true", "dri/card0,false", "nvidiactl,false"})
  void onlyADeviceThatRendersIsAGpu(String device, boolean gpu, @TempDir Path dev)
      throws IOException {
    Files.createDirectories(dev.resolve(device).getParent());
    Files.createFile(dev.resolve(device));
    assertThat(SoftwareDriver.hasGpu(dev.toFile())).isEqualTo(gpu);
  }
}
