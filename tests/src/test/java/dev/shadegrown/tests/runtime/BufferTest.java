package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Mat4;
import dev.shadegrown.Shader;
import dev.shadegrown.Storage;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.wgpu.Instance;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class BufferTest extends OnGpu {
  record Body(Vec3 at, int id, boolean alive) {}

  record Tail(int head, float[] rest) {}

  @Shader
  record Users(Body[] bodies, @Storage Tail tail) {
    @ComputeEntry
    void run(@Index int i) {
      tail.rest()[i] = (float) (bodies[i].id() + tail.head());
    }
  }

  private static Body[] bodies(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Body(vec3((float) i, 1f, 2f), i, i % 3 == 0))
        .toArray(Body[]::new);
  }

  @Test
  void everyKindOfContentsRoundTrips() {
    assertThat(gpu.buffer(new long[] {-1, 1L << 50}).read()).isEqualTo(new long[] {-1, 1L << 50});
    assertThat(gpu.buffer(new byte[] {1, 2, 3}).read()).isEqualTo(new byte[] {1, 2, 3});
    assertThat(gpu.buffer(new boolean[] {true, false}).read())
        .isEqualTo(new boolean[] {true, false});
    assertThat(gpu.buffer(new Vec3[] {Vec3.ONE}).read()).isEqualTo(new Vec3[] {Vec3.ONE});
    assertThat(gpu.buffer(Mat4.IDENTITY).read()).isEqualTo(Mat4.IDENTITY);
    assertThat(gpu.buffer(bodies(5)).read()).isEqualTo(bodies(5));
    assertThat(gpu.buffer(bodies(5)[4]).read()).isEqualTo(bodies(5)[4]);
    assertThat(gpu.buffer(new Tail(1, new float[] {2, 3})).read().rest())
        .isEqualTo(new float[] {2, 3});
    assertThat(gpu.buffer(new AtomicInteger(4)).read()).isEqualTo(new int[] {4});
    assertThat(gpu.buffer(new float[0]).read()).isEmpty();
    assertThat(gpu.buffer(new int[][] {{1, 2}, {3, 4}}).read())
        .isEqualTo(new int[][] {{1, 2}, {3, 4}});
    assertThat(gpu.buffer(int[].class, 3).read()).isEqualTo(new int[3]);
    assertThat(gpu.buffer(new float[] {1}).asInts().read()).isEqualTo(new int[] {0x3F800000});
    assertThat(gpu.buffer(new long[] {-2, 7}).asInts().read()).isEqualTo(new int[] {-2, -1, 7, 0});
    assertThat(gpu.buffer(new boolean[] {true, false}).asInts().read()).isEqualTo(new int[] {1, 0});
  }

  @Test
  void largeTransfersCrossChunksAndTheStagingBudget() {
    int[] values = new Random(1).ints(17_000_003).toArray();
    try (GpuBuffer<int[]> buffer = gpu.buffer(values)) {
      assertThat(Arrays.mismatch(buffer.read(), values)).isEqualTo(-1);
    }
    Body[] many = bodies(300_000);
    try (GpuBuffer<Body[]> buffer = gpu.buffer(many)) {
      assertThat(Arrays.mismatch(buffer.readInto(new Body[many.length]), many)).isEqualTo(-1);
      many[299_999] = null;
      refused(NullPointerException.class, () -> buffer.write(many), "299999");
    }
  }

  @Test
  void partsAreWrittenAndRead() {
    GpuBuffer<byte[]> bytes = gpu.buffer(new byte[] {0, 1, 2, 3, 4, 5, 6, 7, 8});
    bytes.write(3, new byte[] {-3, -4});
    bytes.set(8, (byte) -8);
    assertThat(bytes.read(2, 7)).isEqualTo(new byte[] {2, -3, -4, 5, 6, 7, -8});
    bytes.slice(0, 6).clear();
    assertThat(bytes.read()).isEqualTo(new byte[] {0, 0, 0, 0, 0, 0, 6, 7, -8});
    GpuBuffer<Body[]> records = gpu.buffer(bodies(4));
    records.set(1, bodies(9)[8]);
    assertThat(records.<Body>get(1).id()).isEqualTo(8);
    invalid(() -> records.set(0, "text"), "String");
    invalid(() -> records.write(bodies(3)), "4 elements, not 3");
    refused(IndexOutOfBoundsException.class, () -> records.write(3, bodies(2)));
    refused(IllegalStateException.class, () -> gpu.buffer(Vec4.ONE).read(0, 1), "no array");
  }

  @Test
  void bytesComeFromBuffersAndSegments() {
    ByteBuffer source =
        ByteBuffer.allocate(12)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(9)
            .putInt(1)
            .putInt(2)
            .position(4);
    GpuBuffer<int[]> buffer = gpu.buffer(int[].class, source);
    assertThat(buffer.read()).isEqualTo(new int[] {1, 2});
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment large = arena.allocate(4 << 20).fill((byte) 7);
      GpuBuffer<int[]> filled = gpu.buffer(int[].class, large);
      MemorySegment back = arena.allocate(4 << 20);
      filled.readBytes(0, back);
      assertThat(back.mismatch(large)).isEqualTo(-1);
    }
    invalid(
        () -> gpu.buffer(int[].class, ByteBuffer.allocate(5).order(ByteOrder.LITTLE_ENDIAN)),
        "5 bytes");
    invalid(() -> gpu.buffer(int[].class, ByteBuffer.allocate(4)), "big-endian");
    invalid(() -> gpu.buffer(byte[].class, ByteBuffer.allocate(4).putInt(1)), "flip()");
    invalid(() -> gpu.buffer(source), "float[].class");
  }

  @Test
  void slicesAreCheckedAndBind() {
    GpuBuffer<float[]> y = gpu.buffer(float[].class, 130);
    refused(IndexOutOfBoundsException.class, () -> y.slice(129, 2), "130");
    SaxpyGpu.bind(gpu, 1, gpu.buffer(new float[] {5, 6}), y.slice(64, 2)).run(2);
    assertThat(y.read(63, 4)).isEqualTo(new float[] {0, 5, 6, 0});
    y.slice(64, 1).close();
    y.slice(64, 2).copyTo(gpu.buffer(float[].class, 2));
    assertThat(y.isClosed()).isFalse();
  }

  @Test
  void copiesHappenInOrder() {
    GpuBuffer<int[]> a = gpu.buffer(new int[] {1, 2, 3});
    GpuBuffer<int[]> b = gpu.buffer(int[].class, 3);
    a.copyTo(b);
    a.write(new int[] {4, 5, 6});
    a.copyTo(0, b, 2, 1);
    assertThat(b.read()).isEqualTo(new int[] {1, 2, 4});
    invalid(() -> a.copyTo(0, a, 1, 1), "within one buffer");
    invalid(() -> gpu.buffer(new byte[8]).copyTo(0, gpu.buffer(new byte[8]), 0, 3), "3 bytes");
  }

  @Test
  void asynchronousReadsSeeTheirOwnMoment() throws Exception {
    GpuBuffer<int[]> buffer = gpu.buffer(int[].class, 1);
    List<CompletableFuture<int[]>> reads = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      buffer.set(0, i);
      reads.add(buffer.readAsync());
    }
    // Nothing here joins a read itself, so the runtime must finish them unasked.
    CompletableFuture.allOf(reads.toArray(CompletableFuture<?>[]::new)).get(60, TimeUnit.SECONDS);
    assertThat(reads.stream().mapToInt(read -> read.join()[0]).toArray())
        .isEqualTo(IntStream.range(0, 2000).toArray());
  }

  @Test
  void readsEndWhicheverWayTheProgramWaits() throws Exception {
    GpuBuffer<int[]> buffer = gpu.buffer(int[].class, 1);
    for (int i = 0; i < 60; i++) {
      buffer.set(0, i);
      CompletableFuture<int[]> read = buffer.readAsync();
      int[] result =
          switch (i / 5 % 3) {
            case 0 -> read.thenApply(int[]::clone).get(60, TimeUnit.SECONDS);
            case 1 -> read.join();
            default -> read.get(60, TimeUnit.SECONDS);
          };
      assertThat(result).isEqualTo(new int[] {i});
    }
  }

  /** lavapipe maps memory for each bind group, and Linux allows 65,530 mappings. */
  @Test
  void anyNumberOfSlicesMayBeBound() {
    int count = 70_000;
    try (GpuBuffer<float[]> all = gpu.buffer(float[].class, 64 * count);
        GpuBuffer<float[]> one = gpu.buffer(new float[] {1})) {
      var saxpy = SaxpyGpu.bind(gpu, 1f, one, all);
      for (int i = 0; i < count; i++) {
        saxpy.y(all.slice(64 * i, 1)).run(1);
      }
      float[] result = all.read();
      assertThat(IntStream.range(0, count).filter(i -> result[64 * i] == 1).count())
          .isEqualTo(count);
    }
  }

  /** With the usage for indirect arguments, each would take two of those mappings. */
  @Test
  void anyNumberOfBuffersMayBeOpen() {
    try (Gpu own = Gpu.open()) {
      var all = IntStream.range(0, 40_000).mapToObj(i -> own.buffer(new int[] {i})).toList();
      assertThat(all.getLast().read()).isEqualTo(new int[] {39_999});
    }
  }

  @Test
  void whatIsDroppedIsFreedAndWhatIsHeldIsNot() {
    try (Gpu own = Gpu.open()) {
      GpuBuffer<int[]> slice = own.buffer(new float[] {1}).asInts().slice(0, 1);
      var face = own.textures(GpuFormat.R8_UNORM).ofCube(1).face(2);
      FlatGpu flat = FlatGpu.bind(own, Vec4.ONE, 0);
      Draw held = flat.vertex(Flat.cover(own));
      Map<String, Long> before = Instance.get().objectCounts();
      for (int i = 0; i < 400; i++) {
        flat.vertex(own.buffer(Vec2[].class, 1 << 20));
        own.texture(GpuFormat.R8_UNORM, 2048, 4096);
      }
      Map<String, Long> after = Instance.get().objectCounts();
      // Up to 512 MiB await a collection, and 256 MiB are kept for reuse.
      assertThat(after.get("buffers") - before.get("buffers")).isLessThan(102);
      assertThat(after.get("textures") - before.get("textures")).isLessThan(70);
      own.render(face.clear(), pass -> pass.draw(held));
      assertThat(face.readFloats()).isEqualTo(new float[] {1});
      assertThat(slice.read()).isEqualTo(new int[] {0x3F800000});
      assertThat(gpu.buffer(new long[] {-2, 7}).asInts().read())
          .isEqualTo(new int[] {-2, -1, 7, 0});
      assertThat(gpu.buffer(new boolean[] {true, false}).asInts().read())
          .isEqualTo(new int[] {1, 0});
    }
  }

  @Test
  void aLargeBufferStartsAsZerosThoughItsMemoryServedBefore() {
    int[] ones = new int[2 << 20];
    Arrays.fill(ones, 1);
    Map<String, Long> before = Instance.get().objectCounts();
    for (int i = 0; i < 3; i++) {
      GpuBuffer<int[]> first = gpu.buffer(ones);
      var pending = first.readAsync();
      first.close();
      try (GpuBuffer<int[]> second = gpu.buffer(int[].class, ones.length)) {
        assertThat(Arrays.stream(second.read()).anyMatch(value -> value != 0)).isFalse();
        assertThat(Arrays.mismatch(pending.join(), ones)).isEqualTo(-1);
        refused(IllegalStateException.class, first::read, "closed");
      }
    }
    for (int i = 1; i <= 40; i++) {
      gpu.buffer(int[].class, (16 << 20) + 4 * i).close();
    }
    assertThat(Instance.get().objectCounts().get("buffers") - before.get("buffers")).isLessThan(12);
  }

  @Test
  void theLimitIsTheDevices() {
    try (Gpu small =
        Gpu.open(
            GpuOptions.DEFAULT
                .limit("maxBufferSize", 8 << 20)
                .limit("maxStorageBufferBindingSize", 1 << 20))) {
      invalid(() -> small.buffer(float[].class, 3 << 20), "maxBufferSize");
      GpuBuffer<float[]> large = small.buffer(float[].class, 2 << 20);
      invalid(
          () -> SaxpyGpu.bind(small, 1, large, small.buffer(new float[1])),
          "Saxpy.x",
          "maxStorageBufferBindingSize");
      assertWorks(small);
    }
    assertThat(gpu.limits())
        .containsEntry("maxBufferSize", gpu.adapter().limits().get("maxBufferSize"));
    refused(
        GpuException.class,
        () -> Gpu.open(GpuOptions.DEFAULT.limit("maxBindGroups", 1000)),
        "maxBindGroups");
    invalid(() -> Gpu.open(GpuOptions.DEFAULT.limit("maxNonsense", 1)), "maxNonsense");
  }
}
