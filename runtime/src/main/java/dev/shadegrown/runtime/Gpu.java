package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.StorageFormat;
import dev.shadegrown.TexelFormat;
import dev.shadegrown.Vec4;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.runtime.binding.Programs;
import dev.shadegrown.runtime.compute.Dispatcher;
import dev.shadegrown.runtime.compute.HostRun;
import dev.shadegrown.runtime.compute.Shutdown;
import dev.shadegrown.runtime.device.Caller;
import dev.shadegrown.runtime.device.DebugGroups;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.BufferData;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.Profiler;
import dev.shadegrown.runtime.transfer.Readback;
import dev.shadegrown.runtime.transfer.SegmentArray;
import dev.shadegrown.runtime.transfer.Transfers;
import java.awt.image.BufferedImage;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A device that runs shaders.
 *
 * {@snippet :
 * try (Gpu gpu = Gpu.open()) {
 *   gpu.run(new Saxpy(2f, xs, ys), ys.length);
 * }
 * }
 *
 * <p>Effects happen in the order of the calls, though the commands leave in batches. Arguments is
 * thrown by the offending call. A failed check in a shader, or an error of the device, is thrown by
 * the next read or {@link #finish} of the thread that asked for the work, by any read of its
 * results, or else by {@link #close}.
 *
 * <p>Any thread may call. One that is interrupted while it waits gets a {@link
 * java.util.concurrent.CancellationException}, and its long dispatches stop.
 */
public final class Gpu implements AutoCloseable {
  /** The version of wgpu-native inside the runtime. */
  public static final String WGPU_VERSION = "27.0.4.0";

  private static final String UNLABELLED = "render";

  final LogicalDevice device;
  final Transfers transfers;
  final Programs programs;
  final Dispatcher dispatcher;
  final Renderer renderer;
  private final Adapter adapter;
  private final HostRun hostRun;
  private final Shutdown shutdown;

  private Gpu(GpuOptions options) {
    adapter = options.chooseAdapter();
    device = options.open(adapter);
    transfers = new Transfers(device);
    programs = new Programs(transfers, options.checks);
    dispatcher = new Dispatcher(transfers, options.checks);
    hostRun = new HostRun(transfers, dispatcher);
    renderer = new Renderer(transfers);
    shutdown = new Shutdown(transfers, hostRun);
    adapter.noteIfSoftware();
  }

  /**
   * Opens the best adapter: a real GPU if there is one.
   *
   * @throws GpuException if there is none at all
   */
  public static Gpu open() {
    return open(GpuOptions.DEFAULT);
  }

  /** Opens the best adapter that fits the options. */
  public static Gpu open(GpuOptions options) {
    return new Gpu(options);
  }

  /** Returns this machine's adapters, the best first. */
  public static List<Adapter> adapters() {
    return Adapter.all();
  }

  /** Returns the adapter that it runs on. */
  public Adapter adapter() {
    return adapter;
  }

  /** Returns the features that are turned on. */
  public Set<Feature> features() {
    return device.features;
  }

  /** Returns the limits in force by their WebGPU names, such as {@code maxBufferSize}. */
  public Map<String, Long> limits() {
    return device.wgpu.limits;
  }

  /**
   * Uploads a shader's components, runs its compute entry for {@code x} items, and copies what it
   * wrote back into the same arrays, objects and textures. Of several entries it takes the one
   * named {@code run}. For an entry with no {@code @Index}, the count is of workgroups. The shader
   * may be an {@link OffHeap}.
   */
  public void run(Object shader, int x) {
    run(shader, x, 1, 1);
  }

  /** Like {@link #run(Object, int)}, over a grid. */
  public void run(Object shader, int x, int y) {
    run(shader, x, y, 1);
  }

  /** Like {@link #run(Object, int)}, over a volume. */
  public void run(Object shader, int x, int y, int z) {
    once(shader, null, true, x, y, z);
  }

  /** Like {@link #run(Object, int)}, for a named entry, with one to three counts. */
  public void run(Object shader, String entry, int... counts) {
    once(
        shader,
        requireNonNull(entry, "entry"),
        true,
        axis(counts, 0),
        axis(counts, 1),
        axis(counts, 2));
  }

  /**
   * Like {@link #run(Object, int)}, for an entry with no {@code @Index} and one to three counts of
   * workgroups.
   */
  public void dispatch(Object shader, int... workgroups) {
    once(shader, null, false, axis(workgroups, 0), axis(workgroups, 1), axis(workgroups, 2));
  }

  /** Like {@link #dispatch(Object, int...)}, for a named entry. */
  public void dispatch(Object shader, String entry, int... workgroups) {
    once(
        shader,
        requireNonNull(entry, "entry"),
        false,
        axis(workgroups, 0),
        axis(workgroups, 1),
        axis(workgroups, 2));
  }

  /**
   * Creates a buffer with a copy of an array of primitives, vectors or structs, or of one value. An
   * array of nothing but nulls gives zeros. A number is such a value, and no length: see {@link
   * #buffer(Class, int)}.
   */
  public <T> GpuBuffer<T> buffer(T contents) {
    try (var _ = device.lock()) {
      device.makeRoom();
      return new GpuBuffer<>(BufferView.of(transfers, requireNonNull(contents, "contents")));
    }
  }

  /** Creates a buffer in a codec's layout, as a generic record needs. */
  public <T> GpuBuffer<T> buffer(Codec<T> codec, T contents) {
    try (var _ = device.lock()) {
      device.makeRoom();
      return new GpuBuffer<>(BufferView.of(transfers, codec, requireNonNull(contents, "contents")));
    }
  }

  /** Creates a zeroed buffer, such as {@code buffer(float[].class, n)}. */
  public <T> GpuBuffer<T> buffer(Class<T> type, int length) {
    Codec<T> codec = Codecs.of(type);
    if (codec.tailStride() == 0 && length > 1) {
      throw new IllegalArgumentException(
          codec + " is one value; for " + length + " of them pass " + codec + "[].class");
    }
    return zeroed(codec, length);
  }

  private <T> GpuBuffer<T> zeroed(Codec<T> codec, int length) {
    try (var _ = device.lock()) {
      device.makeRoom();
      Arguments.notNegative(length, "a buffer's length");
      return new GpuBuffer<>(
          BufferView.zeroed(transfers, codec, codec.tailStride() == 0 ? 0 : length));
    }
  }

  /**
   * Creates a buffer from little-endian bytes as they are. They have the type's storage layout, or
   * for an array of {@code @Packed} vertices, their packed one.
   */
  public <T> GpuBuffer<T> buffer(Class<T> type, MemorySegment bytes) {
    Codec<T> codec = BufferData.codecOfBytes(type);
    long tail = bytes.byteSize() - codec.size();
    if (tail < 0 || (codec.tailStride() == 0 ? tail != 0 : tail % codec.tailStride() != 0)) {
      throw new IllegalArgumentException(
          bytes.byteSize()
              + " bytes are no whole "
              + codec
              + (codec.tailStride() == 0
                  ? ""
                  : ", whose elements are "
                      + codec.tailStride()
                      + " bytes apart; describe vertices of another layout with Vertices"));
    }
    GpuBuffer<T> buffer = zeroed(codec, Math.toIntExact(tail / Math.max(1, codec.tailStride())));
    buffer.writeBytes(0, bytes);
    return buffer;
  }

  /** Like {@link #buffer(Class, MemorySegment)}, from the bytes between position and limit. */
  public <T> GpuBuffer<T> buffer(Class<T> type, ByteBuffer bytes) {
    return buffer(type, Arguments.remaining(bytes, type != byte[].class));
  }

  /**
   * Like {@link #buffer(Class, ByteBuffer)}, for bytes whose numbers are in this order, whatever
   * the buffer's own {@code order()} says. That of an Arrow buffer is {@link
   * ByteOrder#nativeOrder}. Big-endian bytes must be an array of numbers.
   */
  public <T> GpuBuffer<T> buffer(Class<T> type, ByteBuffer bytes, ByteOrder order) {
    MemorySegment memory = Arguments.remaining(bytes, false);
    if (order.equals(ByteOrder.LITTLE_ENDIAN)) {
      return buffer(type, memory);
    }
    SegmentArray numbers = SegmentArray.of(type, memory, order);
    GpuBuffer<T> buffer = buffer(type, numbers.length());
    try (var _ = device.lock()) {
      buffer.view.data.write(0, new HostData().of(numbers));
    }
    return buffer;
  }

  /** Creates the buffer of one int that an {@code AtomicInteger} component takes. */
  public GpuBuffer<int[]> buffer(AtomicInteger counter) {
    return buffer(new int[] {counter.get()});
  }

  /** Creates the buffer of ints that an {@code AtomicIntegerArray} component takes. */
  public GpuBuffer<int[]> buffer(AtomicIntegerArray counters) {
    return buffer(IntStream.range(0, counters.length()).map(counters::get).toArray());
  }

  /** Creates a zeroed picture. */
  public <F> GpuTexture2D<F> texture(GpuFormat<F> format, int width, int height) {
    return textures(format).of2D(width, height);
  }

  /** Creates a zeroed picture of a storage format, such as {@code Rgba8Unorm.class}. */
  public <F extends StorageFormat<?>> GpuTexture2D<F> texture(
      Class<F> format, int width, int height) {
    return texture(GpuFormat.of(format), width, height);
  }

  /** Creates a picture with an image's values as they are. */
  public GpuTexture2D<Rgba8Unorm> texture(BufferedImage image) {
    return textures(GpuFormat.RGBA8_UNORM).of(image);
  }

  /**
   * Creates a picture with the values of an image file as they are, in 8 bits. {@link #textures()}
   * keeps a file's own format.
   *
   * @throws java.io.UncheckedIOException if it cannot be read
   */
  public GpuTexture2D<Rgba8Unorm> texture(Path file) {
    return textures(GpuFormat.RGBA8_UNORM).of(file);
  }

  /** Creates a {@code depth32float} picture. */
  public GpuTexture2D<GpuFormat.Depth> depthTexture(int width, int height) {
    return texture(GpuFormat.DEPTH32_FLOAT, width, height);
  }

  /** Returns a builder of textures of any shape, with mip levels or samples. */
  public <F> TextureBuilder<F> textures(GpuFormat<F> format) {
    return new TextureBuilder<>(transfers, requireNonNull(format, "format"));
  }

  /**
   * Returns a builder of textures that each take the format of their file: a KTX2 file's own,
   * {@code rgba16float} for a file of floats, and else {@code rgba8unorm}.
   */
  public TextureBuilder<TexelFormat<Vec4>> textures() {
    return new TextureBuilder<>(transfers, null);
  }

  /** Draws into one target, of colour or of depth. */
  public void render(Attachment target, Consumer<RenderPass> body) {
    render(UNLABELLED, target, body);
  }

  /** Draws into two targets: colours in the order of the fragment entry's outputs, and depth. */
  public void render(Attachment first, Attachment second, Consumer<RenderPass> body) {
    render(UNLABELLED, first, second, body);
  }

  /** Draws into three targets. */
  public void render(
      Attachment first, Attachment second, Attachment third, Consumer<RenderPass> body) {
    render(UNLABELLED, first, second, third, body);
  }

  /** Draws into any number of targets. */
  public void render(List<Attachment> targets, Consumer<RenderPass> body) {
    render(UNLABELLED, targets, body);
  }

  /** Draws into one target, in a pass that profiles and graphics debuggers show by a label. */
  public void render(String label, Attachment target, Consumer<RenderPass> body) {
    renderer.render(label, requireNonNull(target, "target"), null, null, List.of(), body);
  }

  /** Draws into two targets, in a pass with a label. */
  public void render(String label, Attachment first, Attachment second, Consumer<RenderPass> body) {
    renderer.render(
        label,
        requireNonNull(first, "first"),
        requireNonNull(second, "second"),
        null,
        List.of(),
        body);
  }

  /** Draws into three targets, in a pass with a label. */
  public void render(
      String label,
      Attachment first,
      Attachment second,
      Attachment third,
      Consumer<RenderPass> body) {
    renderer.render(
        label,
        requireNonNull(first, "first"),
        requireNonNull(second, "second"),
        requireNonNull(third, "third"),
        List.of(),
        body);
  }

  /** Draws into any number of targets, in a pass with a label. */
  public void render(String label, List<Attachment> targets, Consumer<RenderPass> body) {
    renderer.render(label, null, null, null, targets, body);
  }

  /**
   * Returns what {@code maker} does, with a label on each buffer and texture that it creates.
   * Messages and graphics debuggers show the label.
   *
   * {@snippet :
   * var shadows = gpu.labelled("shadow map", () -> gpu.depthTexture(2048, 2048));
   * }
   */
  public <T> T labelled(String label, Supplier<T> maker) {
    Caller caller = device.failures.caller();
    String outer = caller.label;
    caller.label = Arguments.label(label);
    try {
      return maker.get();
    } finally {
      caller.label = outer;
    }
  }

  /** Runs some work under a name, by which a graphics debugger folds its commands away. */
  public void debugGroup(String name, Runnable work) {
    DebugGroups.Group outer = device.failures.caller().debugGroup;
    device.batch.setDebugGroup(new DebugGroups.Group(Arguments.label(name), outer));
    try {
      work.run();
    } finally {
      device.batch.setDebugGroup(outer);
    }
  }

  /** Records draws that are the same in each frame. */
  public RenderBundle bundle(Consumer<DrawList> body) {
    return renderer.bundle(body);
  }

  /**
   * Runs some work, waits for it, and returns the device's time for each dispatch and render pass.
   * It needs {@link Feature#TIMESTAMP_QUERY}.
   */
  public Profile profile(Runnable work) {
    Readback<List<Profiler.Section>> times = transfers.profiler.around(work);
    finish();
    try (var _ = device.lock()) {
      return Profile.of(transfers.downloads.get(times));
    }
  }

  /** Like {@link #profile}, with no wait: the times arrive once the device has done the work. */
  public CompletableFuture<Profile> profileAsync(Runnable work) {
    Readback<List<Profiler.Section>> times = transfers.profiler.around(work);
    try (var _ = device.lock()) {
      return transfers.later(times).thenApply(Profile::of);
    }
  }

  /** Starts the work asked for so far, without waiting, so that the host can do something else. */
  public void flush() {
    try (var _ = device.lock()) {
      device.checkOpen();
      device.batch.submit();
    }
  }

  /** Waits for all the work asked for so far, and throws if any of this thread's failed. */
  public void finish() {
    try (var _ = device.lock()) {
      device.checkOpen();
      transfers.finish();
    } finally {
      transfers.completeFutures();
    }
  }

  /**
   * Waits for all work, frees the device with all its resources, and throws any failure that no
   * thread has heard of. Closing again does nothing. If the thread is interrupted, long dispatches
   * are stopped, and the rest happens in the background.
   */
  @Override
  public void close() {
    shutdown.close();
  }

  @Override
  public String toString() {
    return "Gpu on " + adapter;
  }

  void once(Object shader, @Nullable String entry, boolean indexed, int x, int y, int z) {
    try (var _ = device.lock()) {
      device.checkOpen();
      OffHeap given = OffHeap.of(shader);
      hostRun.run(
          programs.of(ShaderCode.of(given.shader)),
          given.shader,
          given.arrays,
          entry,
          indexed,
          x,
          y,
          z);
    }
  }

  static int axis(int[] counts, int axis) {
    if (counts.length < 1 || counts.length > 3) {
      throw new IllegalArgumentException("give one, two or three counts, not " + counts.length);
    }
    return axis < counts.length ? counts[axis] : 1;
  }
}
