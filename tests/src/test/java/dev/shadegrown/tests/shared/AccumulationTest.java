package dev.shadegrown.tests.shared;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.workgroupBarrier;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Builtins;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.GlobalId;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.Shader;
import dev.shadegrown.Storage;
import dev.shadegrown.Vec3;
import dev.shadegrown.Workgroup;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Updates of shared slots give what the plain loop gives. The floating sums here are exact. */
final class AccumulationTest {
  private static final int ITEMS = Integer.getInteger("shadegrown.accumulation.items", 70_001);

  /** One slot, copies of each, one entry each, and more than a workgroup's table holds. */
  private static final int[] SLOTS = {1, 5, 100, 3000, ITEMS};

  @AutoClose private static final Gpu gpu = Gpu.open();

  /** Half of them are the first slot's, which is then contended however many there are. */
  private static int[] keys(int count, int slots) {
    return new Random(slots).ints(count, -slots, slots).map(key -> Math.max(key, 0)).toArray();
  }

  private static int[] values(int count) {
    return new Random(7).ints(count).toArray();
  }

  private static <S> void compare(Supplier<S> make, Function<S, Object[]> results, int x, int y) {
    S expected = make.get();
    S actual = make.get();
    Cpu.run(expected, x, y);
    gpu.run(actual, x, y);
    Object[] wanted = results.apply(expected);
    for (int i = 0; i < wanted.length; i++) {
      assertWithMessage("result %s of %s x %s", i, x, y)
          .that(results.apply(actual)[i])
          .isEqualTo(wanted[i]);
    }
  }

  @Shader
  record Total(float[] in, float[] result) {
    @ComputeEntry
    void run(@Index int i) {
      result[0] += in[i];
    }
  }

  @Test
  void aThousandOnesAddUpToAThousand() {
    for (int count : new int[] {0, 1, 255, 1000, 1 << 20}) {
      float[] ones = new float[count + 1];
      Arrays.fill(ones, 1);
      float[] result = {5};
      gpu.run(new Total(ones, result), count);
      assertThat(result[0]).isEqualTo(count + 5f);
    }
  }

  @Test
  void aBinderAddsToWhatTheBufferHolds() {
    try (GpuBuffer<float[]> in = gpu.buffer(new float[] {1, 2, 3});
        GpuBuffer<float[]> result = gpu.buffer(float[].class, 1)) {
      var total = AccumulationTest_TotalGpu.bind(gpu, in, result);
      for (int step = 0; step < 100; step++) {
        total.run(3);
      }
      assertThat(result.read()).isEqualTo(new float[] {600});
    }
  }

  @Test
  void aSlotOutOfBoundsThrows() {
    assertThat(
            assertThrows(
                ArrayIndexOutOfBoundsException.class,
                () -> gpu.run(new Words(new int[] {0, 3}, new int[2], 3), 2)))
        .hasMessageThat()
        .contains("Index 3 out of bounds for length 3");
  }

  @Shader
  record Words(
      int[] keys,
      int[] x,
      int[] counts,
      int[] least,
      int[] bits,
      float[] sums,
      float[] most,
      boolean[] seen) {
    Words(int[] keys, int[] x, int slots) {
      this(
          keys,
          x,
          new int[slots],
          new int[slots],
          new int[slots],
          new float[slots],
          new float[slots],
          new boolean[slots]);
    }

    @ComputeEntry
    void run(@Index int i) {
      int k = keys[i];
      counts[k]++;
      least[k] = Math.min(x[i], least[k]);
      bits[k] ^= x[i];
      sums[k] = sums[k] - (x[i] >> 30) + 1;
      most[k] = Math.max(most[k], x[i] == 12 ? Float.NaN : x[i]);
      seen[k] |= x[i] % 7 == 0;
    }
  }

  @Test
  void wordsAccumulateInAnyNumberOfSlots() {
    int[] x = values(ITEMS);
    x[ITEMS / 2] = 12;
    for (int slots : SLOTS) {
      compare(
          () -> new Words(keys(ITEMS, slots), x, slots),
          s -> new Object[] {s.counts(), s.least(), s.bits(), s.sums(), s.most(), s.seen()},
          ITEMS,
          1);
    }
  }

  @Shader
  record Wide(int[] keys, int[] x, long[] totals, long[] most, double[] sums, double[] least) {
    Wide(int[] keys, int[] x, int slots) {
      this(keys, x, new long[slots], new long[slots], new double[slots], new double[slots]);
    }

    @ComputeEntry
    void run(@Index int i) {
      int k = keys[i];
      long big = (long) x[i] * x[i ^ (i & 1)] - i;
      totals[k] -= big;
      most[k] = Math.max(most[k], big >> 28);
      sums[k] += (x[i] >> 4) * 0.125;
      least[k] = Math.min(least[k], (double) big);
    }
  }

  @Test
  void longsAndDoublesAccumulateInAnyNumberOfSlots() {
    for (int slots : SLOTS) {
      compare(
          () -> new Wide(keys(ITEMS, slots), values(ITEMS), slots),
          s -> new Object[] {s.totals(), s.most(), s.sums(), s.least()},
          ITEMS,
          1);
    }
  }

  /** It also reads the arrays, so each step goes straight to storage. */
  @Shader
  record Direct(
      int[] keys, int[] x, int own, double[] sums, long[] most, float[] floats, double[] seen) {
    @ComputeEntry
    void run(@Index int i) {
      int k = keys[i];
      sums[k] += x[i];
      most[k] = Math.max(most[k], (long) x[i] << 3);
      floats[k] += x[i] & 3;
      sums[own + i] += i;
      seen[i] = sums[own + i] + most[own + i] + floats[own + i];
    }
  }

  @Test
  void anItemSeesItsOwnUpdatesAmongSharedOnes() {
    for (int slots : new int[] {1, 40}) {
      int size = slots + ITEMS;
      compare(
          () ->
              new Direct(
                  keys(ITEMS, slots),
                  values(ITEMS),
                  slots,
                  new double[size],
                  new long[size],
                  new float[size],
                  new double[ITEMS]),
          s -> new Object[] {s.sums(), s.most(), s.floats(), s.seen()},
          ITEMS,
          1);
    }
  }

  static final class Cluster {
    Vec3 sum = Vec3.ZERO;
    int size;
    IVec2 corner = ivec2(0, 0);
    float weight = 2;
    final int[] parities = new int[2];

    void add(Vec3 point) {
      sum = sum.add(point.mul(weight));
      setSize(size() + 1);
    }

    int size() {
      return size;
    }

    void setSize(int size) {
      this.size = size;
    }

    @Override
    public String toString() {
      return sum + " " + size + " " + corner + " " + weight + Arrays.toString(parities);
    }
  }

  static final class Summary {
    long count;
    int weighed;
    double mean;
    float least = Float.MAX_VALUE;
    int greatest;
    boolean allSmall = true;

    @Override
    public String toString() {
      return count + " " + weighed + " " + mean + " " + least + " " + greatest + " " + allSmall;
    }
  }

  @Shader
  record Groups(int[] keys, int[] x, Cluster[] clusters, @Storage Summary summary, Vec3[] forces) {
    @ComputeEntry
    void run(@Index int i) {
      Cluster cluster = clusters[keys[i]];
      cluster.add(vec3(x[i] & 3, 1f, -(i & 1)));
      cluster.corner = Builtins.max(cluster.corner, ivec2(x[i], i));
      count(cluster.parities, x[i] & 1);
      forces[keys[i]] = forces[keys[i]].sub(vec3(1f, 0.5f, i & 1));
      summary.count += weigh(i);
      summary.mean += x[i] / 1024.0;
      float real = x[i];
      if (real < summary.least) {
        summary.least = real;
      }
      summary.greatest = x[i] > summary.greatest ? x[i] : summary.greatest;
      summary.allSmall &= i < 1000;
    }

    /** It runs between the load and the store of another field. */
    int weigh(int i) {
      summary.weighed++;
      return i & 3;
    }

    static void count(int[] counts, int which) {
      int old = counts[which];
      counts[which] = old + 1;
    }
  }

  @Test
  void fieldsAndVectorsAccumulateThroughHelpersAndReferences() {
    for (int slots : new int[] {3, 2000}) {
      compare(
          () -> {
            Cluster[] clusters = new Cluster[slots];
            Vec3[] forces = new Vec3[slots];
            Arrays.setAll(clusters, k -> new Cluster());
            Arrays.fill(forces, Vec3.ONE);
            return new Groups(keys(ITEMS, slots), values(ITEMS), clusters, new Summary(), forces);
          },
          s -> new Object[] {Arrays.toString(s.clusters()), s.summary().toString(), s.forces()},
          ITEMS,
          1);
    }
  }

  @Shader
  record Grid(int stride, int[] cells, int[] rows) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      cells[p.y() * stride + p.x()] += p.x() + 1;
      for (int k = 0; k < p.x() % 5; k++) {
        if (k == 3) {
          return;
        }
        rows[p.y()] += k;
      }
    }
  }

  @Test
  void whetherASlotIsAnItemsOwnMayDependOnTheDispatch() {
    for (int stride : new int[] {301, 300, 299, 7, 0}) {
      compare(
          () -> new Grid(stride, new int[301 * 77], new int[77]),
          s -> new Object[] {s.cells(), s.rows()},
          300,
          77);
    }
  }

  @Shader
  record Tiles(int[] x, int[] bins, float[] sums) {
    @ComputeEntry(workgroupSize = 64)
    void run(@GlobalId int id, @LocalIndex int lane, @Workgroup(64) int[] tile) {
      tile[lane] = x[id];
      workgroupBarrier();
      bins[tile[63 - lane] & 15]++;
      if (lane > 9) {
        return;
      }
      sums[lane] += tile[lane] & 7;
    }
  }

  @Test
  void anEntryWithWorkgroupsOfItsOwnAccumulatesToo() {
    compare(
        () -> new Tiles(values(64 * 9), new int[16], new float[10]),
        s -> new Object[] {s.bins(), s.sums()},
        9,
        1);
  }

  @Shader
  record Round(int[] order, double[] values) {
    @ComputeEntry
    void run(@Index int i) {
      values[order[i]] = values[order[i]] + 0x1.8p52 - 0x1.8p52;
    }
  }

  @Test
  void aSumThatRoundsOnPurposeIsNotRegrouped() {
    Round round = new Round(new int[] {1, 0}, new double[] {2.75, -1.25});
    gpu.run(round, 2);
    assertThat(round.values()).isEqualTo(new double[] {3, -1});
  }

  @Shader
  record Serial(int[] a) {
    @ComputeEntry
    void run(@Index int unused) {
      for (int k = 1; k < a.length; k++) {
        a[k] += a[k - 1];
      }
    }

    @ComputeEntry
    void tick(@Index int unused) {
      a[0]++;
    }
  }

  @Test
  void aSerialProgramRunsOnceOnly() {
    Serial serial = new Serial(new int[] {1, 2, 3});
    gpu.run(serial, 1);
    assertThat(assertThrows(IllegalArgumentException.class, () -> gpu.run(serial, 2)))
        .hasMessageThat()
        .contains("never uses its index");
    gpu.run(serial, "tick", 1000);
    assertThat(serial.a()).isEqualTo(new int[] {1001, 3, 6});
  }
}
