package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.parallel.Parallel;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** A thread gets the failures of its own dispatches, and of the data that it reads. */
final class FailureOwnerTest extends OnGpu {
  private final ExecutorService other = Executors.newSingleThreadExecutor();

  @AfterEach
  void stopTheOtherThread() {
    other.close();
  }

  private <T> T elsewhere(Callable<T> work) {
    try {
      return other.submit(work).get();
    } catch (InterruptedException | ExecutionException e) {
      throw new AssertionError(e);
    }
  }

  private void failsElsewhere(Executable call, String part) {
    assertThat(elsewhere(() -> assertThrows(ArrayIndexOutOfBoundsException.class, call)))
        .hasMessageThat()
        .contains(part);
  }

  /** The buffer that gets 10 for a pick of 0, 20 for 1, and a failure for any other. */
  private static GpuBuffer<int[]> gather(Gpu device, int pick) {
    GpuBuffer<int[]> to = device.buffer(int[].class, 1);
    GatherGpu.bind(device, device.buffer(new int[] {pick}), device.buffer(new int[] {10, 20}), to)
        .run(1);
    return to;
  }

  @Test
  void onlyTheThreadWhoseKernelFailedGetsTheException() {
    GpuBuffer<int[]> before = gather(gpu, 0);
    elsewhere(() -> gather(gpu, 7));
    GpuBuffer<int[]> after = gather(gpu, 1);
    assertThat(after.read()).isEqualTo(new int[] {20});
    assertThat(before.read()).isEqualTo(new int[] {10});
    gpu.finish();
    assertWorks(gpu);
    failsElsewhere(gpu::finish, "Index 7");
  }

  @Test
  void twoThreadsThatFailInOneBatchEachGetTheirOwn() {
    elsewhere(() -> gather(gpu, 7));
    gather(gpu, 8);
    refused(ArrayIndexOutOfBoundsException.class, gpu::finish, "Index 8");
    failsElsewhere(gpu::finish, "Index 7");
  }

  @Test
  void aFailureFollowsItsDataThroughCopiesDispatchesAndDraws() {
    GpuBuffer<int[]> bad = elsewhere(() -> gather(gpu, 7));
    GpuBuffer<int[]> copy = gpu.buffer(int[].class, 1);
    GpuBuffer<int[]> mixed = gpu.buffer(int[].class, 1);
    bad.copyTo(copy);
    MixGpu.bind(gpu, 0, copy, mixed).run(1);
    var picture = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    Draw draw = FlatGpu.bind(gpu, Vec4.ONE, 0).vertex(Flat.cover(gpu));
    gpu.render(picture.clear(), pass -> pass.draw(draw.indices(mixed)));
    gpu.finish();
    refused(ArrayIndexOutOfBoundsException.class, mixed::read, "Index 7");
    refused(IllegalStateException.class, copy::read, "work that failed");
    refused(IllegalStateException.class, picture::read, "work that failed");
    failsElsewhere(gpu::finish, "Index 7");

    MixGpu.bind(gpu, 0, bad, mixed).run(1);
    refused(IllegalStateException.class, mixed::read, "work that failed");
    gpu.render(picture.clear(), pass -> pass.draw(draw));
    assertThat(pixel(picture, 0, 0)).isEqualTo("ffffffff");
  }

  @Test
  void workingBuffersCarryNoFailureToTheNextThread() {
    int[] ones = new int[100_000];
    Arrays.fill(ones, 1);
    elsewhere(
        () -> {
          GpuBuffer<int[]> bad = gpu.buffer(ones);
          GatherGpu.bind(gpu, gpu.buffer(new int[] {7}), gpu.buffer(new int[1]), bad).run(1);
          Parallel.prefixSum(gpu, bad);
          return null;
        });
    Parallel.prefixSum(gpu, ones);
    assertThat(ones[99_999]).isEqualTo(100_000);
    failsElsewhere(gpu::finish, "Index 7");
  }

  @Test
  void closeThrowsOnlyWhatNobodyHasHeardOf() {
    Gpu unheard = Gpu.open();
    elsewhere(() -> gather(unheard, 7));
    refused(ArrayIndexOutOfBoundsException.class, unheard::close, "Index 7");
    try (Gpu heard = Gpu.open()) {
      refused(
          ArrayIndexOutOfBoundsException.class, elsewhere(() -> gather(heard, 8))::read, "Index 8");
    }
  }

  @Test
  void aFailureOutlastsAnyNumberOfDispatchesWithNoRead() {
    gather(gpu, 7);
    GatherGpu sound =
        GatherGpu.bind(gpu, gpu.buffer(new int[1]), gpu.buffer(new int[1]), gpu.buffer(new int[1]));
    for (int i = 0; i < 20_000; i++) {
      sound.run(1);
    }
    refused(ArrayIndexOutOfBoundsException.class, gpu::finish, "Index 7");
  }
}
