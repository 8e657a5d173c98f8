package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.IVec3;
import dev.shadegrown.runtime.jvm.JvmShader;
import dev.shadegrown.runtime.wgpu.DeviceFiles;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs compute shaders on a GPU if the machine has one, and else on the JVM's cores.
 *
 * {@snippet :
 * try (Compute compute = Compute.open()) {
 *   compute.run(new Saxpy(2f, xs, ys), ys.length);
 * }
 * }
 *
 * <p>On the JVM, a run uses all cores where the compiler has proved that safe, and is otherwise the
 * plain loop. It throws what that loop would throw. Any thread may call.
 */
public final class Compute implements AutoCloseable {
  private static final ClassValue<JvmShader> ON_JVM =
      new ClassValue<>() {
        @Override
        protected JvmShader computeValue(Class<?> shader) {
          return new JvmShader(ShaderCode.ofClass(shader));
        }
      };

  private static final AtomicBoolean FALLBACK_NOTED = new AtomicBoolean();

  private final @Nullable Gpu gpu;
  private final String description;
  private volatile boolean closed;

  private Compute(@Nullable Gpu gpu, String description) {
    this.gpu = gpu;
    this.description = description;
  }

  /**
   * Opens the best hardware GPU. If there is none, it runs on the JVM, and says so once on standard
   * error. On a Linux machine with no GPU it loads no native library.
   */
  public static Compute open() {
    String reason = "this machine has no GPU";
    if (DeviceFiles.mayHaveGpu()) {
      try {
        for (Adapter adapter : Gpu.adapters()) {
          if (adapter.type() != Adapter.Type.SOFTWARE) {
            return on(Gpu.open(GpuOptions.DEFAULT.adapter(adapter)));
          }
        }
        reason = "no driver offers a GPU";
      } catch (GpuException | IllegalCallerException unusable) {
        reason = String.valueOf(unusable.getMessage());
      }
    }
    String description = describeJvm() + ", since " + reason;
    if (!FALLBACK_NOTED.getAndSet(true)) {
      System.err.println("Shadegrown: running on " + description);
    }
    return new Compute(null, description);
  }

  /** Runs on this device, whatever its kind, and closes it when it is closed itself. */
  public static Compute on(Gpu gpu) {
    return new Compute(gpu, gpu.adapter().toString());
  }

  /** Runs on the JVM, even if the machine has a GPU. */
  public static Compute onJvm() {
    return new Compute(null, describeJvm());
  }

  /** Returns the device that it runs on; empty if it runs on the JVM. */
  public Optional<Gpu> gpu() {
    return Optional.ofNullable(gpu);
  }

  /**
   * Runs a shader's compute entry for {@code x} items, and returns when its arrays, objects and
   * textures hold the results. See {@link Gpu#run(Object, int)}.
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
    once(shader, null, x, y, z);
  }

  /** Like {@link #run(Object, int)}, for a named entry, with one to three counts. */
  public void run(Object shader, String entry, int... counts) {
    requireNonNull(entry, "entry");
    once(shader, entry, Gpu.axis(counts, 0), Gpu.axis(counts, 1), Gpu.axis(counts, 2));
  }

  /** Closes its device, if it has one. Closing again does nothing. */
  @Override
  public void close() {
    closed = true;
    if (gpu != null) {
      gpu.close();
    }
  }

  /** Says where it runs, and if it fell back to the JVM, why. */
  @Override
  public String toString() {
    return "Compute on " + description;
  }

  private void once(Object shader, @Nullable String entry, int x, int y, int z) {
    if (closed) {
      throw new IllegalStateException("this Compute is closed");
    } else if (gpu != null) {
      gpu.once(shader, entry, true, x, y, z);
    } else {
      OffHeap given = OffHeap.of(shader);
      ON_JVM
          .get(ShaderCode.classOf(given.shader))
          .run(given.shader, given.arrays, entry, new IVec3(x, y, z));
    }
  }

  private static String describeJvm() {
    return "the JVM, with " + JvmShader.THREADS + (JvmShader.THREADS == 1 ? " thread" : " threads");
  }
}
