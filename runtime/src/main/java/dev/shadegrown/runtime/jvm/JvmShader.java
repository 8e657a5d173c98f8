package dev.shadegrown.runtime.jvm;

import dev.shadegrown.IVec3;
import dev.shadegrown.internal.SharedBinding;
import dev.shadegrown.internal.cpu.OrderedLoop;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.runtime.compute.AliasCheck;
import dev.shadegrown.runtime.compute.OffHeapArrays;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.shader.ComputeEntries;
import dev.shadegrown.runtime.shader.HostBinding;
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

  /** Runs that are too short for a search for aliases take this many times as long as searches. */
  private static final int RUNS_PER_SEARCH = 8;

  private final CompiledShader code;
  private final AliasCheck aliases;
  private final SpareArrays spares = new SpareArrays();

  /**
   * By entry, from its last run; NaN if that is not known. It is only a hint, so threads may race.
   */
  private final double[] nanosPerTurn;

  /**
   * How long a run must be to be worth a search for aliases: at first as long as the last search,
   * and less with each run that did without. Also a hint.
   */
  private double searchNanos;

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
          refuseNulls(prepared);
          if (offHeap.isEmpty()) {
            new Run(index, loop, prepared, counts, null).run();
          } else {
            Staging staging = new Staging(code, index, prepared, offHeap, counts.x());
            staging.withWholeCopies(
                prepared, spares, staged -> new Run(index, loop, staged, counts, staging).run());
          }
        });
  }

  private void refuseNulls(Object shader) {
    for (HostBinding binding : code.hostBindings) {
      var _ = code.component(shader, binding.path());
    }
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
    private final IVec3 counts;
    private final @Nullable Staging staging;
    private List<SharedBinding.Slots> accumulated = List.of();

    /** Whether it is certain to stay on one thread. */
    private boolean refused;

    /** Whether it is on one thread only to save a search for aliases. */
    private boolean unsearched;

    Run(int entry, OrderedLoop loop, Object shader, IVec3 counts, @Nullable Staging staging) {
      this.entry = entry;
      this.loop = loop;
      this.shader = shader;
      this.counts = counts;
      this.staging = staging;
    }

    void run() {
      double nanos = new SharedLoop(loop.turns, this).run(worker(shader), nanosPerTurn[entry]);
      nanosPerTurn[entry] = nanos;
      if (unsearched) {
        searchNanos -= nanos * (double) loop.turns / RUNS_PER_SEARCH;
      }
    }

    private SharedLoop.Worker worker(Object own) {
      return staging == null ? (from, to) -> loop.run(own, from, to) : staging.worker(loop, own);
    }

    @Override
    public boolean share(double nanos) {
      if (refused) {
        return false;
      }
      HostInputs inputs = new HostInputs(code, shader, counts);
      List<SharedBinding.Slots> slots = inputs.accumulated(entry);
      if (slots == null || (staging != null && !staging.isShareable()) || mayBeInitialising()) {
        refused = true;
        return false;
      }
      accumulated = slots;
      List<AliasCheck.Root> roots = inputs.roots(entry);
      boolean clear = aliases.isStillClear(roots);
      unsearched = !clear && nanos < searchNanos;
      if (!clear && !unsearched) {
        long start = System.nanoTime();
        clear = aliases.isClear(roots);
        searchNanos = (double) (System.nanoTime() - start);
        refused = !clear;
      }
      return clear;
    }

    @Override
    public SharedLoop.@Nullable Worker helper() {
      PartialResults partials;
      SharedLoop.Worker items;
      try {
        partials = new PartialResults(shader, accumulated, code.fields);
        items = worker(partials.shader);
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
