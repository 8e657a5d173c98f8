package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/**
 * For a long run, set {@code -Dshadegrown.calls=1000000}; {@code -Dshadegrown.seed} picks another
 * sequence.
 */
final class RandomCallsTest extends OnGpu {
  private static final int CALLS = Integer.getInteger("shadegrown.calls", 10_000);
  private static final long SEED = Long.getLong("shadegrown.seed", 1);
  private static final int THREADS = 4;

  private static void play(Gpu device, long seed, int calls) {
    CallModel model = new CallModel(device, gpu, seed);
    for (int i = 0; i < calls; i++) {
      try {
        model.step();
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("call " + i + " of seed " + seed, e);
      }
    }
    model.settle(2);
    assertThat(model.reads).isGreaterThan(calls / 10);
    assertThat(model.refusals).isGreaterThan(calls / 10);
  }

  @Test
  void everyCallMatchesTheModel() {
    try (Gpu device = Gpu.open()) {
      play(device, SEED, CALLS);
    }
  }

  @Test
  void threadsThatFailAndAreInterruptedEachMatchTheirModel() throws Exception {
    Queue<ThreadModel.Ints> handedOver = new ConcurrentLinkedQueue<>();
    List<ThreadModel> models = new ArrayList<>();
    List<FutureTask<Void>> runs = new ArrayList<>();
    try (Gpu device = Gpu.open()) {
      for (int id = 1; id <= THREADS; id++) {
        ThreadModel model = new ThreadModel(device, id, SEED, handedOver);
        models.add(model);
        runs.add(new FutureTask<>(() -> playThread(model), null));
        model.thread = Thread.ofPlatform().daemon().unstarted(runs.getLast());
      }
      models.forEach(model -> model.thread.start());
      Random random = new Random(SEED);
      for (int round = 1; !runs.stream().allMatch(Future::isDone); round++) {
        Thread.sleep(random.nextInt(20));
        models.get(random.nextInt(THREADS)).thread.interrupt();
        if (round % 100 == 0) {
          System.gc();
        }
      }
      for (Future<?> run : runs) {
        run.get();
      }
    }
    assertThat(models.stream().mapToInt(model -> model.reads).sum()).isGreaterThan(CALLS / 10);
    assertThat(models.stream().mapToInt(model -> model.failures).sum()).isGreaterThan(CALLS / 1000);
    assertThat(models.stream().mapToInt(model -> model.cancellations.get()).sum())
        .isGreaterThan(THREADS);
  }

  private static void playThread(ThreadModel model) {
    for (int i = 0; i < CALLS / THREADS; i++) {
      model.step();
    }
    model.end();
  }

  @Test
  void threadsShareOneGpu() throws Exception {
    try (var threads = Executors.newFixedThreadPool(4)) {
      List<Future<?>> results = new ArrayList<>();
      for (int t = 1; t <= 4; t++) {
        int k = t;
        results.add(threads.submit(() -> work(k)));
      }
      for (Future<?> result : results) {
        result.get();
      }
    }
  }

  private static void work(int k) {
    int[] expected = new int[3];
    GpuBuffer<int[]> to = gpu.buffer(expected);
    MixGpu mix = MixGpu.bind(gpu, k, gpu.buffer(new int[3]), to);
    var target = gpu.texture(GpuFormat.R16_FLOAT, 1, 1);
    Draw draw =
        FlatGpu.bind(gpu, vec4((float) k), 0).pipeline(DrawState.ADDITIVE).vertex(Flat.cover(gpu));
    for (int round = 0; round < 100; round++) {
      gpu.render(
          target.clear(),
          pass -> {
            for (int i = 0; i < 3; i++) {
              pass.draw(draw);
              mix.run(3);
              Arrays.setAll(expected, at -> expected[at] * 31 + k);
            }
          });
      assertThat(round % 2 == 0 ? to.read() : to.readAsync().join()).isEqualTo(expected);
      assertThat(target.readFloats()).isEqualTo(new float[] {3f * k});
      assertWorks(gpu);
    }
  }
}
