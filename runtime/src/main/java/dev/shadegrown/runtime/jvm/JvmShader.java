package dev.shadegrown.runtime.jvm;

import dev.shadegrown.IVec3;
import dev.shadegrown.internal.SharedBinding;
import dev.shadegrown.internal.cpu.OrderedLoop;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.runtime.compute.AliasCheck;
import dev.shadegrown.runtime.compute.OffHeapArrays;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.shader.ComputeEntries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one shader's compute entries as plain loops, which threads share wherever the compiler's
 * proofs hold and no written object has two places in the data. Any thread may call.
 */
public final class JvmShader {
  /** The threads that can work on one run. */
  public static final int THREADS = SharedLoop.THREADS;

  private final CompiledShader code;
  private final AliasCheck aliases;

  /**
   * By entry, from its last run; NaN if that is not known. It is only a hint, so threads may race.
   */
  private final double[] nanosPerTurn;

  /** Whether it has run outside a static initialiser, so that its classes are initialised. */
  private volatile boolean initialised;

  public JvmShader(CompiledShader code) {
    this.code = code;
    aliases = new AliasCheck(code.fields);
    nanosPerTurn = new double[code.reflection.entries().size()];
    Arrays.fill(nanosPerTurn, Double.NaN);
  }

  /** Runs the named entry, or the default one. */
  public void run(Object shader, OffHeapArrays offHeap, @Nullable String name, IVec3 counts) {
    int index = ComputeEntries.find(code.reflection, name, true);
    EntryPoint entry = code.reflection.entries().get(index);
    ComputeEntries.checkCounts(code, index, counts.x(), counts.y(), counts.z());
    offHeap.check(code, shader);
    OrderedLoop loop = new OrderedLoop(shader, entry.javaName(), counts);
    OrderedLoop.asOnDevice(
        shader,
        prepared -> {
          Staging staging = new Staging(code, index, prepared, offHeap, counts.x());
          staging.withWholeCopies(
              prepared, staged -> new Run(index, loop, staged, counts, staging).run());
        });
  }

  /** Another thread would wait for ever for a class that this one is initialising. */
  private boolean mayBeInitialising() {
    if (!initialised) {
      initialised =
          StackWalker.getInstance()
              .walk(frames -> frames.noneMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }
    return !initialised;
  }

  private final class Run implements SharedLoop.Body {
    private final int entry;
    private final OrderedLoop loop;
    private final Object shader;
    private final HostInputs inputs;
    private final Staging staging;
    private final List<SharedBinding.Slots> accumulated = new ArrayList<>();

    Run(int entry, OrderedLoop loop, Object shader, IVec3 counts, Staging staging) {
      this.entry = entry;
      this.loop = loop;
      this.shader = shader;
      this.staging = staging;
      inputs = new HostInputs(code, shader, counts);
    }

    void run() {
      nanosPerTurn[entry] =
          new SharedLoop(loop.turns, this).run(staging.worker(loop, shader), nanosPerTurn[entry]);
    }

    @Override
    public boolean share() {
      List<SharedBinding.Slots> slots = inputs.accumulated(entry);
      if (slots == null
          || !staging.isShareable()
          || mayBeInitialising()
          || !aliases.isClear(inputs.roots(entry))) {
        return false;
      }
      accumulated.addAll(slots);
      return true;
    }

    @Override
    public SharedLoop.@Nullable Worker helper() {
      PartialResults partials;
      SharedLoop.Worker items;
      try {
        partials = new PartialResults(shader, accumulated, code.fields);
        items = staging.worker(loop, partials.shader);
      } catch (RuntimeException | OutOfMemoryError uncopyable) {
        // The threads that are at work already take its share.
        return null;
      }
      return new SharedLoop.Worker() {
        @Override
        public void run(long from, long to) {
          items.run(from, to);
        }

        @Override
        public void finish() {
          partials.merge();
        }
      };
    }
  }
}
