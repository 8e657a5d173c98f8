package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec4;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuTexture2D;
import dev.shadegrown.runtime.Region;
import dev.shadegrown.runtime.RenderPass;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;

/**
 * Makes random calls, valid and not, on a device and on plain arrays. The model says beforehand
 * whether a call must throw, and what each read must return.
 */
final class CallModel {
  private static final int SIDE = 4;

  /** A buffer of {@code int}s, or a slice of one. */
  private record Ints(
      GpuBuffer<int[]> buffer, Memory memory, int first, int length, boolean owner) {
    int[] contents() {
      return Arrays.copyOfRange(memory.values, first, first + length);
    }
  }

  private static final class Memory {
    final int[] values;
    final boolean foreign;
    boolean closed;

    Memory(int[] values, boolean foreign) {
      this.values = values;
      this.foreign = foreign;
    }

    boolean usable() {
      return !closed && !foreign;
    }
  }

  private record Pending(CompletableFuture<int[]> future, int[] expected) {}

  private final Gpu gpu;
  private final Gpu stranger;
  private final Random random;
  private final List<Ints> buffers = new ArrayList<>();
  private final List<Pending> pending = new ArrayList<>();
  private final byte[] bytes = new byte[37];
  private final GpuBuffer<byte[]> byteBuffer;
  private final GpuBuffer<Vec2[]> cover;
  private final FlatGpu flat;
  private final MixGpu mix;
  private GpuTexture2D<?> texture;
  private byte[] texels = new byte[SIDE * SIDE];
  private boolean textureClosed;
  private int depth;

  int reads;
  int refusals;

  CallModel(Gpu gpu, Gpu stranger, long seed) {
    this.gpu = gpu;
    this.stranger = stranger;
    random = new Random(seed);
    byteBuffer = gpu.buffer(bytes);
    cover = Flat.cover(gpu);
    flat = FlatGpu.bind(gpu, Vec4.ZERO, 0);
    mix = MixGpu.bind(gpu, 0, gpu.buffer(new int[1]), gpu.buffer(new int[1]));
    texture = gpu.texture(GpuFormat.R8_UNORM, SIDE, SIDE);
    create();
  }

  void step() {
    switch (random.nextInt(24)) {
      case 0, 1 -> create();
      case 2 -> close();
      case 3 -> slice();
      case 4, 5, 6 -> write();
      case 7, 8 -> read();
      case 9, 10 -> readLater();
      case 11, 12 -> copy();
      case 13 -> clear();
      case 14, 15, 16, 17 -> dispatch();
      case 18 -> moveBytes();
      case 19 -> moveTexels();
      case 20 -> render();
      case 21 -> replaceTexture();
      case 22 -> runOnce();
      default -> settle(random.nextInt(4));
    }
  }

  /** Submits, waits, or checks the reads that are under way. */
  void settle(int how) {
    if (how == 0) {
      gpu.flush();
    } else if (how == 1) {
      gpu.finish();
    } else {
      Collections.shuffle(pending, random);
      pending.forEach(read -> same(read.future.join(), read.expected));
      pending.clear();
    }
  }

  private void create() {
    int[] values =
        random.ints(random.nextInt(4) == 0 ? random.nextInt(3) : random.nextInt(200)).toArray();
    boolean foreign = random.nextInt(20) == 0;
    add(
        new Ints(
            (foreign ? stranger : gpu).buffer(values),
            new Memory(values, foreign),
            0,
            values.length,
            true));
  }

  private void add(Ints ints) {
    if (buffers.size() == 12) {
      close(buffers.removeFirst());
    }
    buffers.add(ints);
  }

  private void close() {
    if (random.nextInt(3) == 0) {
      close(any());
    }
  }

  private static void close(Ints ints) {
    ints.buffer.close();
    ints.memory.closed |= ints.owner;
  }

  private void slice() {
    Ints whole = any();
    int from = random.nextBoolean() ? 64 * random.nextInt(3) : position(whole);
    int count = size(whole, from);
    boolean valid = !whole.memory.closed && fits(from, count, whole.length);
    call(
        valid,
        () ->
            add(
                new Ints(
                    whole.buffer.slice(from, count),
                    whole.memory,
                    whole.first + from,
                    count,
                    false)));
  }

  private void write() {
    Ints to = any();
    int at = position(to);
    int[] values = random.ints(Math.max(0, size(to, at))).toArray();
    if (call(
        !to.memory.closed && fits(at, values.length, to.length),
        () -> to.buffer.write(at, values))) {
      System.arraycopy(values, 0, to.memory.values, to.first + at, values.length);
    }
  }

  private void read() {
    Ints from = any();
    int at = position(from);
    int count = size(from, at);
    call(
        !from.memory.closed && fits(at, count, from.length),
        () ->
            same(from.buffer.read(at, count), Arrays.copyOfRange(from.contents(), at, at + count)));
  }

  private void readLater() {
    Ints from = any();
    call(
        !from.memory.closed,
        () -> pending.add(new Pending(from.buffer.readAsync(), from.contents())));
  }

  private void copy() {
    Ints from = any();
    Ints to = any();
    int source = position(from);
    int target = position(to);
    int count = Math.min(size(from, source), size(to, target));
    boolean valid =
        !from.memory.closed
            && !to.memory.closed
            && from.memory.foreign == to.memory.foreign
            && from.memory != to.memory
            && fits(source, count, from.length)
            && fits(target, count, to.length);
    if (call(valid, () -> from.buffer.copyTo(source, to.buffer, target, count))) {
      System.arraycopy(
          from.memory.values, from.first + source, to.memory.values, to.first + target, count);
    }
  }

  private void clear() {
    Ints ints = any();
    if (call(!ints.memory.closed, ints.buffer::clear)) {
      Arrays.fill(ints.memory.values, ints.first, ints.first + ints.length, 0);
    }
  }

  private void dispatch() {
    Ints from = any();
    Ints to = any();
    int k = random.nextInt();
    int room = Math.min(from.length, to.length);
    int items = random.nextInt(30) == 0 ? room + 1 : random.nextInt(room + 2) - 1;
    boolean apartOrSame =
        from.memory != to.memory || (from.first == to.first && from.length == to.length);
    boolean valid = from.memory.usable() && to.memory.usable() && apartOrSame && items >= 0;
    boolean fresh = random.nextBoolean();

    if (!call(
        valid,
        () ->
            (fresh
                    ? MixGpu.bind(gpu, k, from.buffer, to.buffer)
                    : mix.k(k).from(from.buffer).to(to.buffer))
                .run(items))) {
      return;
    }
    if (items > room) {
      assertThrows(ArrayIndexOutOfBoundsException.class, gpu::finish);
      assertThrows(IllegalStateException.class, to.buffer::read);
      buffers.stream().filter(ints -> ints.memory == to.memory).forEach(CallModel::close);
      return;
    }
    for (int i = 0; i < items; i++) {
      to.memory.values[to.first + i] =
          to.memory.values[to.first + i] * 31 + from.memory.values[from.first + i] + k;
    }
  }

  private void runOnce() {
    int[] from = random.ints(random.nextInt(5)).toArray();
    boolean aliased = from.length > 0 && random.nextInt(5) == 0;
    int[] to = aliased ? from : new int[from.length];
    int[] expected = Arrays.stream(from).map(value -> value * (aliased ? 32 : 1) + 1).toArray();
    if (call(true, () -> gpu.run(new Mix(1, from, to), from.length))) {
      same(to, expected);
    }
  }

  private void moveBytes() {
    int at = random.nextInt(bytes.length);
    byte[] part = new byte[random.nextInt(8)];
    random.nextBytes(part);
    if (call(at + part.length <= bytes.length, () -> byteBuffer.write(at, part))) {
      System.arraycopy(part, 0, bytes, at, part.length);
    }
    int from = random.nextInt(bytes.length);
    same(byteBuffer.read(from, bytes.length - from), Arrays.copyOfRange(bytes, from, bytes.length));
  }

  private void moveTexels() {
    Region region = region();
    byte[] part = new byte[region.width() * region.height() + (random.nextInt(10) == 0 ? 1 : 0)];
    random.nextBytes(part);
    boolean valid =
        !textureClosed && inside(region) && part.length == region.width() * region.height();
    if (call(valid, () -> texture.write(region, MemorySegment.ofArray(part)))) {
      paint(region, i -> part[i]);
    }
    call(!textureClosed, () -> same(texture.read(), texels));
  }

  private void render() {
    if (depth > 0) {
      return;
    }
    boolean clear = random.nextBoolean();
    depth++;
    call(
        !textureClosed,
        () ->
            gpu.render(
                clear ? texture.clear() : texture.keep(),
                pass -> {
                  if (clear) {
                    Arrays.fill(texels, (byte) 0);
                  }
                  for (int i = random.nextInt(4); i > 0; i--) {
                    draw(pass);
                    if (random.nextBoolean()) {
                      step();
                    }
                  }
                }));
    depth--;
  }

  private void draw(RenderPass pass) {
    Region region = region();
    int level = random.nextInt(256);
    int vertices = random.nextInt(8) == 0 ? 4 : 3;
    if (call(
            inside(region),
            () -> pass.scissor(region.x(), region.y(), region.width(), region.height()))
        && call(
            vertices == 3,
            () -> pass.draw(flat.color(vec4(level / 255f)).vertex(cover).count(vertices)))) {
      paint(region, i -> level);
    }
  }

  private void replaceTexture() {
    if (depth == 0) {
      texture.close();
      textureClosed = random.nextInt(4) == 0;
      if (!textureClosed) {
        texture = gpu.texture(GpuFormat.R8_UNORM, SIDE, SIDE);
        texels = new byte[SIDE * SIDE];
      }
    }
  }

  private void paint(Region region, IntUnaryOperator values) {
    for (int i = 0; i < region.width() * region.height(); i++) {
      texels[(region.y() + i / region.width()) * SIDE + region.x() + i % region.width()] =
          (byte) values.applyAsInt(i);
    }
  }

  private Region region() {
    return new Region(
        random.nextInt(3), random.nextInt(3), random.nextInt(SIDE), random.nextInt(SIDE));
  }

  private static boolean inside(Region region) {
    return region.x() + region.width() <= SIDE && region.y() + region.height() <= SIDE;
  }

  private Ints any() {
    return buffers.get(random.nextInt(buffers.size()));
  }

  private int position(Ints ints) {
    return random.nextInt(20) == 0 ? random.nextInt() : random.nextInt(ints.length + 1);
  }

  private int size(Ints ints, int from) {
    return random.nextInt(20) == 0 || !fits(from, 0, ints.length)
        ? random.nextInt(300) - 20
        : random.nextInt(ints.length - from + 1);
  }

  private static boolean fits(int from, int count, int length) {
    return from >= 0 && count >= 0 && (long) from + count <= length;
  }

  private void same(Object actual, Object expected) {
    reads++;
    assertThat(actual).isEqualTo(expected);
  }

  /** Makes a call, which must be refused by Java's own checks exactly if it is not valid. */
  private boolean call(boolean valid, Runnable call) {
    if (valid) {
      call.run();
    } else {
      refusals++;
      assertThat(assertThrows(RuntimeException.class, call::run).getClass())
          .isAnyOf(
              IllegalArgumentException.class,
              IllegalStateException.class,
              IndexOutOfBoundsException.class);
    }
    return valid;
  }
}
