package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.*;
import static dev.shadegrown.tests.runtime.OnGpu.invalid;
import static dev.shadegrown.tests.runtime.OnGpu.refused;
import static java.util.Comparator.comparingInt;

import dev.shadegrown.*;
import dev.shadegrown.runtime.Adapter;
import dev.shadegrown.runtime.Compute;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.jvm.JvmShader;
import dev.shadegrown.runtime.wgpu.DeviceFiles;
import dev.shadegrown.testkit.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The first item of each shader here waits for the last, which only another thread can run. */
final class ComputeOnJvmTest {
  private static final int N = 100_000;
  private static final int[] KEYS = new Random(1).ints(N, 0, 64).toArray();

  private final Compute compute = Compute.onJvm();

  @BindGroup
  record Gate(@Storage(Access.READ_WRITE) AtomicIntegerArray state) {
    private static final int PATIENCE = 0;
    private static final int ARRIVED = 1;
    private static final int MET = 2;

    static Gate forThreads() {
      return of(JvmShader.THREADS > 1 ? Integer.MAX_VALUE : 0);
    }

    static Gate forOneThread() {
      return of(20_000_000);
    }

    private static Gate of(int patience) {
      return new Gate(new AtomicIntegerArray(new int[] {patience, 0, 0}));
    }

    void pass(boolean first, boolean last) {
      if (last) {
        state.set(ARRIVED, 1);
      }
      for (int left = first ? state.get(PATIENCE) : 0; left > 0; left--) {
        if (state.get(ARRIVED) == 1) {
          state.set(MET, 1);
          break;
        }
      }
    }

    void pass(int i) {
      pass(i == 0, i == N - 1);
    }

    void check() {
      assertThat(state.get(MET) == 1).isEqualTo(state.get(PATIENCE) == Integer.MAX_VALUE);
    }
  }

  @Shader
  record Scale(Gate gate, float[] x, float[] y, boolean[] found) {
    @ComputeEntry
    void run(@Index int i) {
      gate.pass(i);
      if (x[i] == 7) {
        found[0] = true;
      }
      y[i] = 2 * x[i];
    }
  }

  @Test
  void itemsWithTheirOwnSlotsShareThreadsEvenInPlace() {
    float[] x = new float[N];
    x[N / 2] = 7;
    var scale = new Scale(Gate.forThreads(), x, x, new boolean[1]);
    compute.run(scale, N);
    scale.gate.check();
    assertThat(x[N / 2]).isEqualTo(14f);
    assertThat(scale.found[0]).isTrue();
  }

  @Shader
  record Shift(Gate gate, int[] from, int[] to) {
    @ComputeEntry
    void run(@Index int i) {
      gate.pass(i);
      to[i + 1] = from[i] + 1;
    }
  }

  @Test
  void oneArrayInTwoComponentsGivesThePlainLoopsAnswer() {
    int[] values = new int[N + 1];
    var shift = new Shift(Gate.forOneThread(), values, values);
    compute.run(shift, N);
    shift.gate.check();
    assertThat(values).isEqualTo(IntStream.rangeClosed(0, N).toArray());
  }

  @Shader
  record Scatter(Gate gate, int[] keys, int[] last) {
    @ComputeEntry
    void run(@Index int i) {
      gate.pass(i);
      last[keys[i]] = i;
    }
  }

  @Test
  void whatIsNotProvedRunsInOrder() {
    var scatter = new Scatter(Gate.forOneThread(), KEYS, new int[64]);
    compute.run(scatter, N);
    scatter.gate.check();
    int[] expected = new int[64];
    IntStream.range(0, N).forEach(i -> expected[KEYS[i]] = i);
    assertThat(scatter.last).isEqualTo(expected);
  }

  @Shader
  record Grid(Gate gate, int width, int[] cells, StorageTexture2D<R32Float> picture) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      gate.pass(p.y() * 400 + p.x());
      cells[p.y() * width + p.x()] = p.y();
      picture.store(p, vec4(p.x() + p.y()));
    }
  }

  @Test
  void theDispatchsNumbersDecideWhetherRowsOverlap() {
    for (int width : new int[] {400, 399}) {
      Gate gate = width == 400 ? Gate.forThreads() : Gate.forOneThread();
      var grid =
          new Grid(gate, width, new int[N], StorageTexture2D.create(R32Float.class, 400, 250));
      compute.run(grid, 400, 250);
      gate.check();
      assertThat(Arrays.copyOf(grid.cells, width * 250))
          .isEqualTo(IntStream.range(0, width * 250).map(i -> i / width).toArray());
      assertThat(grid.picture.load(399, 249).x()).isEqualTo(648f);
    }
  }

  static final class Particle {
    int age;
  }

  @Shader
  record Age(Gate gate, Particle[] particles) {
    @ComputeEntry
    void run(@Index int i) {
      gate.pass(i);
      particles[i].age++;
    }
  }

  @Test
  void anObjectThatGainsASecondPlaceEndsTheSharing() {
    Particle[] particles = new Particle[N];
    Arrays.setAll(particles, _ -> new Particle());
    for (int round = 0; round < 3; round++) {
      particles[N - 1] = round == 2 ? particles[0] : particles[N - 1];
      Gate gate = round == 2 ? Gate.forOneThread() : Gate.forThreads();
      compute.run(new Age(gate, particles), N);
      gate.check();
    }
    assertThat(particles[0].age).isEqualTo(4);
  }

  @Shader
  record Mix(Particle[] particles) {
    @ComputeEntry
    void run(@Index int i) {
      particles[i].age = 31 * particles[i].age + i;
    }
  }

  @Test
  void objectsThatChangeBetweenRunsAlwaysGetTheLoopsAnswer() {
    Random random = new Random(2);
    Mix[] both = {new Mix(new Particle[N]), new Mix(new Particle[N])};
    for (Mix mix : both) {
      Arrays.setAll(mix.particles, _ -> new Particle());
    }
    for (int round = 0; round < 60; round++) {
      int twin = random.nextInt(N - 1);
      for (Mix mix : both) {
        if (round % 3 != 2) {
          mix.particles[N - 1] = round % 3 == 0 ? mix.particles[twin] : new Particle();
        }
      }
      compute.run(both[0], N);
      IntStream.range(0, N).forEach(both[1]::run);
    }
    assertThat(Arrays.equals(both[0].particles, both[1].particles, comparingInt(one -> one.age)))
        .isTrue();
  }

  static final class Summary {
    long total = 5;
    Vec2 corner = vec2(1f);
    boolean all = true;
    int offset = 3;

    @Length(4)
    final int[] quarters = new int[4];
  }

  @BindGroup
  record Results(@Storage(Access.READ_WRITE) Particle[] groups) {}

  @Shader
  @RaisedLimits
  static final class Tally {
    final Gate gate;
    final int[] keys = KEYS;
    final double[] mixed = new double[128];
    final int[][] rows;
    final short[] wrapping = new short[2];
    final char[] first = {'z'};
    final UVec2[] least = {uvec2(-1, -2)};
    final Results results = new Results(new Particle[] {new Particle(), new Particle()});
    @Storage final Summary summary = new Summary();

    Tally(Gate gate) {
      this.gate = gate;
      rows = new int[][] {new int[3], new int[5]};
    }

    @ComputeEntry
    void run(@Index int i) {
      gate.pass(i);
      int key = keys[i];
      mixed[2 * key] += 0.5;
      mixed[0] -= 1;
      mixed[2 * key + 1] = Math.min(mixed[2 * key + 1], -i);
      rows[key & 1][key % 3] ^= i;
      least[0] = min(least[0], uvec2(-i - 1, key + 1));
      wrapping[key & 1] += (short) key;
      first[0] = (char) Math.min(first[0], 'A' + key);
      results.groups()[key & 1].age++;
      summary.total += key + summary.offset;
      summary.corner = max(summary.corner, vec2(key, i));
      summary.all &= i != N - 2;
      summary.quarters[key / 16]++;
    }

    String results() {
      return Arrays.deepToString(
          new Object[] {
            mixed,
            rows,
            wrapping,
            first,
            least,
            results.groups[0].age,
            results.groups[1].age,
            summary.total,
            summary.corner,
            summary.all,
            summary.offset,
            summary.quarters
          });
    }
  }

  @Test
  void accumulationsOfEveryShapeShareThreads() {
    Tally expected = new Tally(Gate.of(0));
    IntStream.range(0, N).forEach(expected::run);
    Tally tally = new Tally(Gate.forThreads());
    compute.run(tally, N);
    tally.gate.check();
    assertThat(tally.results()).isEqualTo(expected.results());
  }

  @Shader
  record Doubled(Gate gate, int step, int[] total) {
    Doubled {
      step *= 2;
    }

    @ComputeEntry
    void run(@Index int i) {
      gate.pass(i);
      total[0] += step;
    }
  }

  @Test
  void aShaderThatCannotBeCopiedAccumulatesOnOneThread() {
    var doubled = new Doubled(Gate.forOneThread(), 1, new int[1]);
    compute.run(doubled, N);
    doubled.gate.check();
    assertThat(doubled.total[0]).isEqualTo(2 * N);
  }

  @Shader
  record Checked(Gate gate, int n, int[] keys, int[] total) {
    Checked {
      if (keys.length != n) {
        throw new IllegalArgumentException("there are not n keys");
      }
    }

    @ComputeEntry
    void run(@Index int i) {
      gate.pass(i);
      total[0] += keys[i];
    }
  }

  @Shader
  record Clearing(Gate gate, int[] out, int[] total) {
    Clearing {
      Arrays.fill(out, 0);
    }

    @ComputeEntry
    void run(@Index int i) {
      out[i] = 1;
      gate.pass(i);
      total[0]++;
    }
  }

  @Test
  void aConstructorThatChecksMayRunAgainButNotOneThatClears() {
    var checked = new Checked(Gate.forThreads(), N, KEYS, new int[1]);
    compute.run(checked, N);
    checked.gate.check();
    assertThat(checked.total[0]).isEqualTo(IntStream.of(KEYS).sum());
    var clearing = new Clearing(Gate.forOneThread(), new int[N], new int[1]);
    compute.run(clearing, N);
    clearing.gate.check();
    assertThat(IntStream.of(clearing.out).sum()).isEqualTo(N);
  }

  @Shader
  record BlockSums(Gate gate, int[] x, int[] sums) {
    @ComputeEntry(workgroupSize = 4)
    void run(
        @GlobalId UVec3 id,
        @LocalId UVec3 local,
        @WorkgroupId UVec3 group,
        @Workgroup(4) int[] tile) {
      // Whichever invocation starts first waits, as it alone is on no virtual thread. On Java 21,
      // one that spins can hold up another.
      gate.pass(group.x() == 0, id.x() == 399);
      tile[local.x()] = x[id.x()];
      workgroupBarrier();
      if (local.x() == 0) {
        sums[group.x()] = tile[0] + tile[1] + tile[2] + tile[3];
      }
    }
  }

  @Test
  void workgroupsShareThreads() {
    var blocks = new BlockSums(Gate.forThreads(), IntStream.range(0, 400).toArray(), new int[100]);
    compute.run(blocks, 100);
    blocks.gate.check();
    assertThat(blocks.sums).isEqualTo(IntStream.range(0, 100).map(i -> 16 * i + 6).toArray());
  }

  @Shader
  record Fail(Gate gate, int[] done) {
    @ComputeEntry
    void run(@Index int i) {
      gate.pass(i == 0, i == N / 2);
      if (i == 0 || i == N / 2) {
        throw new IllegalStateException("item " + i);
      }
      done[0]++;
    }
  }

  @Test
  void theEarliestItemsExceptionIsThrownEvenIfItComesLast() {
    var fail = new Fail(Gate.forThreads(), new int[1]);
    refused(IllegalStateException.class, () -> compute.run(fail, N), "item 0");
    fail.gate.check();
    refused(
        ArrayIndexOutOfBoundsException.class,
        () -> compute.run(new Saxpy(1, new float[N], new float[N / 3]), N),
        "Index " + N / 3 + " out of bounds");
  }

  @Test
  void anInterruptEndsTheRun() {
    Thread.currentThread().interrupt();
    refused(
        CancellationException.class,
        () -> compute.run(new Saxpy(1, new float[N], new float[N]), N));
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void mistakesAreRefusedAsOnAGpu() {
    float[] x = new float[4];
    invalid(() -> compute.run(new Saxpy(1, x, x), -1), "Saxpy.run", "negative");
    invalid(() -> compute.run(new Saxpy(1, x, x), 2, 2), "1-dimensional");
    invalid(() -> compute.run(new Saxpy(1, x, x), "walk", 2), "no compute entry named walk");
    invalid(() -> compute.run("text", 1), "is no shader");
    refused(NullPointerException.class, () -> compute.run(new Saxpy(1, null, x), 1), "Saxpy.x");
    compute.run(new Saxpy(1, x, x), 0);
    compute.close();
    refused(IllegalStateException.class, () -> compute.run(new Saxpy(1, x, x), 1), "closed");
  }

  @Test
  void runsOnTheDeviceThatItIsGivenAndClosesIt() {
    Gpu gpu = Gpu.open();
    float[] y = {1, 2};
    try (Compute device = Compute.on(gpu)) {
      device.run(new Saxpy(2, new float[] {10, 20}, y), 2);
      assertThat(device.gpu()).hasValue(gpu);
      assertThat(device.toString()).contains(gpu.adapter().name());
    }
    assertThat(y).isEqualTo(new float[] {21, 42});
    refused(IllegalStateException.class, gpu::finish, "closed");
  }

  /** Runs in a JVM of its own, from the initialiser of a class that the shader calls. */
  static final class Fresh {
    static final int[] SQUARES = new int[N];
    static final String WHERE;

    static {
      try (Compute compute = Compute.open()) {
        compute.run(new Squares(SQUARES), N);
        WHERE = compute.gpu().isPresent() ? "gpu" : compute.toString();
      }
    }

    static int square(int i) {
      return i * i;
    }

    public static void main(String[] arguments) throws IOException {
      boolean loaded = Files.readString(Path.of("/proc/self/maps")).contains("wgpu");
      System.out.print(SQUARES[1000] + " " + loaded + " " + WHERE);
    }
  }

  @Shader
  record Squares(int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = Fresh.square(i);
    }
  }

  @Test
  void withNoGpuItSaysSoAndLoadsNoNativeLibrary() {
    Command.Result result =
        Command.java("-XX:ActiveProcessorCount=4", Fresh.class.getName())
            .limit(Duration.ofMinutes(1))
            .run()
            .succeeded();
    if (Gpu.adapters().getFirst().type() == Adapter.Type.SOFTWARE) {
      assertThat(result.out())
          .startsWith(
              "1000000 " + DeviceFiles.mayHaveGpu() + " Compute on the JVM, with 4 threads, since");
      assertThat(result.err()).contains("running on the JVM");
    } else {
      assertThat(result.out()).isEqualTo("1000000 true gpu");
    }
  }
}
