package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.testkit.Command;
import org.junit.jupiter.api.Test;

final class AdapterIdTest extends OnGpu {
  /** Opens the adapter with an id, in a process of its own. */
  static final class Other {
    public static void main(String[] id) {
      try (Gpu chosen = Gpu.open(GpuOptions.DEFAULT.adapter(id[0]))) {
        System.out.print(chosen.adapter());
      }
    }
  }

  @Test
  void anotherProcessFindsTheSameDeviceByItsUuid() {
    String id = gpu.adapter().id();
    if (gpu.adapter().backend().equals("Vulkan")) {
      assertThat(id).matches("GPU-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
      assertThat(id).doesNotContain("GPU-00000000-0000-0000");
    }
    assertThat(Command.java(Other.class.getName(), id).run().succeeded().out())
        .isEqualTo(gpu.adapter().toString());
  }

  @Test
  void anUnknownIdListsTheKnownOnes() {
    refused(GpuException.class, () -> GpuOptions.DEFAULT.adapter("0"), "id 0", gpu.adapter().id());
  }
}
