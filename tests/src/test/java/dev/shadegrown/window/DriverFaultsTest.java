package dev.shadegrown.window;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Xvfb;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs programs over a Vulkan layer that fails as real drivers sometimes do, and prints labels. */
final class DriverFaultsTest {
  @TempDir static Path folder;

  @BeforeAll
  static void buildLayer() throws IOException {
    try (InputStream source = DriverFaultsTest.class.getResourceAsStream("faults.c")) {
      Files.copy(source, folder.resolve("faults.c"));
    }
    Command.of(Tools.cc(), "-shared", "-fPIC", "-o", "faults.so", "faults.c")
        .in(folder)
        .run()
        .succeeded();
    Files.writeString(
        folder.resolve("faults.json"),
        """
        {"file_format_version": "1.0.0", "layer": {
          "name": "VK_LAYER_TEST_faults", "type": "GLOBAL", "library_path": "./faults.so",
          "api_version": "1.4.0", "implementation_version": "1", "description": "",
          "functions": {
            "vkGetInstanceProcAddr": "instance_lookup", "vkGetDeviceProcAddr": "device_lookup"}}}
        """);
  }

  private static Command over(Class<?> program, String function, int result) {
    return Command.java(program.getName())
        .env("VK_LAYER_PATH", folder)
        .env("VK_INSTANCE_LAYERS", "VK_LAYER_TEST_faults")
        .env("FAULT", function)
        .env("RESULT", result)
        .limit(Duration.ofMinutes(1));
  }

  /** Prints a dot for each frame, or the kind of its exception. */
  static final class Frames {
    private Frames() {}

    public static void main(String[] args) {
      try (Gpu gpu = Gpu.open();
          Window window = Window.open(gpu, "faults", 16, 16)) {
        for (int i = 0; i < 5; i++) {
          try {
            window.step(frame -> Quarters.draw(gpu, frame));
            System.out.print(".");
          } catch (GpuException e) {
            System.out.print(e.kind().name().charAt(0));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    // VK_ERROR_DEVICE_LOST, VK_ERROR_OUT_OF_DEVICE_MEMORY and VK_ERROR_UNKNOWN: wgpu gives up.
    "vkQueuePresentKHR, -4, ..DDD",
    "vkQueuePresentKHR, -2, ..DDD",
    "vkQueuePresentKHR, -13, ..DDD",
    // VK_ERROR_SURFACE_LOST_KHR and VK_ERROR_OUT_OF_DATE_KHR: a frame is dropped.
    "vkQueuePresentKHR, -1000000000, .....",
    "vkQueuePresentKHR, -1000001004, .....",
    "vkAcquireNextImageKHR, -1000000000, .....",
    "vkAcquireNextImageKHR, -1000001004, ....."
  })
  void aFrameThatCannotBeShownEndsNoProcess(String function, int result, String frames) {
    try (Xvfb screen = new Xvfb(32, 32)) {
      assertThat(screen.show(over(Frames.class, function, result)).run().succeeded().out())
          .isEqualTo(frames);
    }
  }

  /** wgpu-native calls nothing back first. When a release of it mends this, change the manual. */
  @ParameterizedTest
  @CsvSource({
    // VK_ERROR_DEVICE_LOST, and once VK_ERROR_OUT_OF_DEVICE_MEMORY.
    "vkQueueSubmit, -4, wgpuQueueSubmit",
    "vkQueueSubmit, -2, wgpuQueueSubmit",
    "vkGetSemaphoreCounterValue, -4, wgpu(DevicePoll|QueueSubmit)",
    "vkAcquireNextImageKHR, -4, wgpuSurfaceGetCurrentTexture"
  })
  void theFailuresThatTheManualListsEndTheProcess(String function, int result, String call) {
    try (Xvfb screen = new Xvfb(32, 32)) {
      Command.Result ended = screen.show(over(Frames.class, function, result)).in(folder).run();
      assertThat(ended.exit()).isEqualTo(134);
      assertThat(ended.err())
          .containsMatch(
              "(?s)Error in "
                  + call
                  + ".*"
                  + (result == -4 ? "device is lost" : "Not enough memory"));
    }
  }

  /** Splits a pass and a batch inside groups, and leaves one by an exception. */
  static final class Labelled {
    private Labelled() {}

    public static void main(String[] args) {
      try (Gpu gpu = Gpu.open()) {
        var picture = gpu.labelled("größe", () -> gpu.texture(GpuFormat.RGBA8_UNORM, 4, 4));
        var counts = gpu.labelled("counts", () -> gpu.buffer(new int[1]));
        var counter = DriverFaultsTest_CounterGpu.bind(gpu, counts);
        Runnable draws =
            () ->
                gpu.render(
                    "sun",
                    picture.clear(),
                    pass ->
                        pass.debugGroup(
                            "trees",
                            () -> {
                              pass.draw(counter.fragment());
                              gpu.flush();
                              pass.draw(counter.fragment());
                              throw new ArithmeticException();
                            }));
        assertThrows(ArithmeticException.class, () -> gpu.debugGroup("lighting", draws));
        gpu.debugGroup("physics", () -> counter.run(1));
        assertThat(counts.read()[0]).isEqualTo(1);
        assertThat(picture.toImage().getRGB(0, 0)).isEqualTo(-1);
      }
    }
  }

  @Shader
  record Counter(int[] counts) {
    @ComputeEntry
    void run(@Index int i) {
      counts[i]++;
    }

    @FragmentEntry
    Vec4 fragment() {
      return Vec4.ONE;
    }
  }

  @Test
  void labelsAndGroupsReachADebugger() {
    String seen =
        over(Labelled.class, "none", 0)
            .env("ENABLE_VULKAN_RENDERDOC_CAPTURE", 1)
            .run()
            .succeeded()
            .err();
    assertThat(seen.lines().toList()).containsAtLeast("object größe", "object counts");
    String labels =
        seen.lines()
            .filter(line -> line.startsWith("label "))
            .map(line -> line.substring("label ".length()))
            .collect(Collectors.joining());
    assertThat(labels)
        .startsWith("<lighting><sun><trees></></></>".repeat(2) + "<physics><compute></></>");
  }

  static final class Profiled {
    private Profiled() {}

    public static void main(String[] args) {
      try (Gpu gpu = Gpu.open();
          Window window = Window.headless(gpu, 4, 4, 2)) {
        try {
          System.out.print(gpu.profile(() -> window.step(frame -> Quarters.draw(gpu, frame))));
        } catch (UnsupportedOperationException e) {
          System.out.print(e.getMessage());
        }
        window.step(frame -> Quarters.draw(gpu, frame));
        gpu.finish();
      }
    }
  }

  @Test
  void timestampsThatAreAllZeroAreNoProfile() {
    assertThat(over(Profiled.class, "vkCmdCopyQueryPoolResults", 0).run().succeeded().out())
        .contains("gave no timestamps");
  }
}
