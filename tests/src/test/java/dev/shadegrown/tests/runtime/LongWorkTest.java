package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec3;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.Uniform;
import dev.shadegrown.runtime.Adapter;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.Profile;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Dispatches that take too long for one submission. The endless ones would take any GPU hours. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class LongWorkTest extends OnGpu {
  private static final int ENDLESS = Integer.MAX_VALUE;
  private static final int TURNS = 200_000;
  private static final boolean SOFTWARE = gpu.adapter().type() == Adapter.Type.SOFTWARE;

  /** The turns that take one invocation about that long. */
  private static final int HALF_A_SECOND = SOFTWARE ? 300_000_000 : 50_000_000;

  @Shader
  record Volume(int width, int height, int turns, int[] out) {
    @ComputeEntry
    void run(@Index IVec3 at) {
      int i = (at.z() * height + at.y()) * width + at.x();
      out[i] += Churn.after(i, turns);
    }
  }

  record Settings(int turns) {}

  @Shader
  record FromMemory(@Uniform Settings settings, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i % out.length] = Churn.after(i % out.length, settings.turns());
    }
  }

  /** Runs work on another thread, interrupts that once it has begun, and returns what it threw. */
  private static Throwable interrupted(Runnable work) throws InterruptedException {
    FutureTask<Void> task = new FutureTask<>(work, null);
    Thread thread = Thread.ofPlatform().start(task);
    Thread.sleep(300);
    thread.interrupt();
    return assertThrows(ExecutionException.class, task::get).getCause();
  }

  @Test
  void piecesCoverEachItemOnce() {
    for (int[] size : new int[][] {{300_001, 1, 1}, {701, 433, 1}, {67, 45, 101}, {1, 1, 70_001}}) {
      // A new device has timed nothing, so it starts from the smallest piece.
      try (Gpu fresh = Gpu.open()) {
        int[] out = new int[size[0] * size[1] * size[2]];
        fresh.run(new Volume(size[0], size[1], 50, out), size[0], size[1], size[2]);
        int[] expected = IntStream.range(0, out.length).map(i -> Churn.after(i, 50)).toArray();
        assertThat(Arrays.mismatch(out, expected)).isEqualTo(-1);
      }
    }
  }

  @Test
  void whatFollowsALongDispatchWaitsItsTurnAndNeedsNobodyToWait() throws Exception {
    int count = 100_000;
    try (Gpu fresh = Gpu.open()) {
      GpuBuffer<int[]> out = fresh.buffer(int[].class, count);
      GpuBuffer<int[]> sum = fresh.buffer(int[].class, count);
      ChurnGpu.bind(fresh, 2000, -1, out).run(count);
      MixGpu.bind(fresh, 1, out, sum).run(count);
      out.write(new int[count]);
      out.close();
      // Unlike join, a timed get does not poll the device.
      int[] result = sum.readAsync().get(1, TimeUnit.MINUTES);
      for (int i = 0; i < count; i += 997) {
        assertThat(result[i]).isEqualTo(Churn.after(i, 2000) + 1);
      }
    }
  }

  @Test
  void anInterruptStopsARunThatWasQuickWithOtherValues() throws Exception {
    int[] out = new int[64];
    gpu.run(new Churn(0, -1, out), 1 << 24);
    gpu.run(new Churn(0, -1, out), 1 << 24);
    int[] before = out.clone();
    assertThat(interrupted(() -> gpu.run(new Churn(TURNS, -1, out), ENDLESS)))
        .isInstanceOf(CancellationException.class);
    gpu.finish();
    assertThat(out).isEqualTo(before);
  }

  @Test
  void orWithOtherData() throws Exception {
    int items = 1 << (SOFTWARE ? 19 : 30);
    for (int run = 0; run < 3; run++) {
      gpu.run(new FromMemory(new Settings(0), new int[64]), items);
    }
    assertThat(
            interrupted(
                () -> gpu.run(new FromMemory(new Settings(20 * TURNS), new int[64]), items)))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void anInterruptedReadLeavesItsBufferNoResultAndItsThreadAtWork() throws Exception {
    GpuBuffer<int[]> out = gpu.buffer(int[].class, 64);
    Throwable thrown =
        interrupted(
            () -> {
              ChurnGpu.bind(gpu, TURNS, -1, out).run(ENDLESS).run(ENDLESS);
              try {
                out.read();
              } finally {
                assertThat(Thread.interrupted()).isTrue();
                assertWorks(gpu);
              }
            });
    assertThat(thrown).isInstanceOf(CancellationException.class);
    refused(IllegalStateException.class, out::read, "stopped");
    ChurnGpu.bind(gpu, 1, -1, out).run(64);
    assertThat(out.read()[5]).isEqualTo(Churn.after(5, 1));
  }

  @Test
  void aThreadThatWaitsBehindAnotherCanBeInterruptedAndStillCloses() throws Exception {
    GpuBuffer<int[]> own = gpu.buffer(new int[] {7});
    Thread hog =
        Thread.ofPlatform()
            .start(
                () ->
                    assertThrows(
                        CancellationException.class,
                        () -> gpu.run(new Churn(TURNS, -1, new int[64]), ENDLESS)));
    Thread.sleep(300);
    Throwable thrown =
        interrupted(
            () -> {
              try (own) {
                own.read();
              }
            });
    assertThat(thrown).isInstanceOf(CancellationException.class);
    assertThat(hog.isAlive()).isTrue();
    hog.interrupt();
    hog.join();
    gpu.finish();
    assertThat(own.isClosed()).isTrue();
  }

  @Test
  void anInterruptFreesAThreadFromWorkThatCannotBeCut() {
    GpuBuffer<int[]> out = gpu.buffer(int[].class, 1);

    ChurnGpu.bind(gpu, HALF_A_SECOND, -1, out).whole(1);
    Thread.currentThread().interrupt();
    assertThrows(CancellationException.class, out::read);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void anInterruptedGetOnlyEndsTheWait() throws Exception {
    GpuBuffer<int[]> out = gpu.buffer(int[].class, 1);
    ChurnGpu.bind(gpu, HALF_A_SECOND, -1, out).whole(1);
    CompletableFuture<int[]> read = out.readAsync();
    Thread.currentThread().interrupt();
    assertThrows(InterruptedException.class, read::get);
    assertThat(read.get()).isEqualTo(new int[] {Churn.after(0, HALF_A_SECOND)});
  }

  @Test
  void anInterruptedCloseStopsTheWork() {
    Gpu other = Gpu.open();
    GpuBuffer<int[]> out = other.buffer(int[].class, 64);
    ChurnGpu.bind(other, TURNS, -1, out).run(ENDLESS);
    CompletableFuture<int[]> read = out.readAsync();
    Thread.currentThread().interrupt();
    other.close();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(out.isClosed()).isTrue();
    assertThat(assertThrows(CompletionException.class, read::join))
        .hasMessageThat()
        .contains("no result");
  }

  @Test
  void aFailedCheckEndsTheRest() {
    refused(
        IllegalArgumentException.class,
        () -> gpu.run(new Churn(TURNS, 3, new int[64]), ENDLESS),
        "item 3");
  }

  @Test
  void aProfileHasOneSectionForADispatchInPieces() {
    try (Gpu fresh = Gpu.open()) {
      ChurnGpu churn = ChurnGpu.bind(fresh, 300, -1, fresh.buffer(int[].class, 64));
      Profile profile = fresh.profile(() -> churn.run(1 << 19));
      assertThat(profile.sections().stream().map(Profile.Section::name))
          .containsExactly("Churn.run");
      assertThat(profile.total()).isGreaterThan(Duration.ZERO);
      invalid(() -> fresh.profile(() -> churn.turns(TURNS).failingItem(0).run(ENDLESS)), "item 0");
      assertWorks(fresh);
    }
  }
}
