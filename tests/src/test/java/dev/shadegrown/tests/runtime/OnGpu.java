package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuTexture2D;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** Gives tests one shared device, and checks after each that it still works. */
abstract class OnGpu {
  static final Gpu gpu = Gpu.open();

  @AfterEach
  final void theNextCallWorks() {
    gpu.finish();
    assertWorks(gpu);
  }

  static void assertWorks(Gpu gpu) {
    float[] y = {1, 2};
    gpu.run(new Saxpy(2, new float[] {10, 20}, y), 2);
    assertThat(y).isEqualTo(new float[] {21, 42});
  }

  /** Asserts the exception's class, and that its message has all the parts. */
  static void refused(Class<? extends Throwable> type, Executable call, String... parts) {
    Throwable thrown = assertThrows(type, call);
    for (String part : parts) {
      assertThat(thrown).hasMessageThat().contains(part);
    }
  }

  static void invalid(Executable call, String... parts) {
    refused(IllegalArgumentException.class, call, parts);
  }

  /** One pixel as 0xAARRGGBB. */
  static String pixel(GpuTexture2D<?> texture, int x, int y) {
    return String.format(Locale.ROOT, "%08x", texture.toImage().getRGB(x, y));
  }
}
