package dev.shadegrown.runtime.jvm;

import dev.shadegrown.internal.Slicing;
import dev.shadegrown.internal.cpu.Copier;
import dev.shadegrown.internal.cpu.OrderedLoop;
import dev.shadegrown.runtime.binding.LayoutEntry;
import dev.shadegrown.runtime.compute.OffHeapArrays;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.shader.HostBinding;
import dev.shadegrown.runtime.transfer.CopyThreads;
import dev.shadegrown.runtime.transfer.SegmentArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Gives a shader's Java code real arrays for its off-heap memory. The arrays of an elementwise
 * entry pass through small ones of each thread's own; any other is copied whole for the run.
 */
final class Staging {
  /**
   * The size of a small array. The processor fetches about this far ahead by itself, so it loads
   * the next block while the items of one run.
   */
  private static final int BLOCK_BYTES = 2048;

  /** One array, and the paths of the components that are it. */
  private static final class Staged {
    final Object value;
    final List<String> paths = new ArrayList<>();
    boolean sliced;
    boolean whole;
    boolean written;
    boolean plain = true;

    Staged(Object value) {
      this.value = value;
    }
  }

  /** A copy of the shader, and the Java array that it has for each of some arrays. */
  private final class Copy {
    final Object shader;
    private final Staged[] staged;
    private final SegmentArray[] sources;
    private final Object[] arrays;

    Copy(Object original, List<Staged> all, Function<SegmentArray, Object> arrayFor) {
      staged = all.toArray(new Staged[0]);
      sources = new SegmentArray[staged.length];
      arrays = new Object[staged.length];
      Map<String, Object> changes = new HashMap<>();
      for (int i = 0; i < staged.length; i++) {
        sources[i] = SegmentArray.over(staged[i].value);
        Object array = arrayFor.apply(sources[i]);
        staged[i].paths.forEach(path -> changes.put(path, array));
      }
      shader = replace(original, changes);
      for (int i = 0; i < staged.length; i++) {
        arrays[i] = code.component(shader, staged[i].paths.getFirst());
      }
    }

    /** Brings some elements in, or takes back those that may have changed. */
    void moveBlock(boolean in, int first, int count) {
      for (int i = 0; i < staged.length; i++) {
        if (in || staged[i].written) {
          sources[i].move(in, arrays[i], 0, first, count);
        }
      }
    }

    /** The same for all elements, on all cores. */
    void moveAll(boolean in) {
      for (int i = 0; i < staged.length; i++) {
        SegmentArray source = sources[i];
        Object array = arrays[i];
        CopyThreads.Slice move = (first, count) -> source.move(in, array, first, first, count);
        if (!in && !staged[i].written) {
          continue;
        }
        if (source.memory.byteSize() >= CopyThreads.WORTHWHILE_BYTES
            && CopyThreads.canReach(source.memory)) {
          new CopyThreads.Job(move).run(source.length(), source.unit);
        } else {
          move.run(0, source.length());
        }
      }
    }
  }

  private final CompiledShader code;
  private final List<Staged> inBlocks = new ArrayList<>();
  private final List<Staged> whole = new ArrayList<>();

  /** The elements of each small array. */
  private int block = BLOCK_BYTES;

  Staging(CompiledShader code, int entry, Object shader, OffHeapArrays offHeap, int items) {
    this.code = code;
    List<Staged> all = find(entry, shader, offHeap);
    // Items count from 0 in each block, so the entry's arrays on the heap must go through it too.
    boolean blocks = true;
    for (Staged one : all) {
      blocks &=
          !one.sliced
              || (!one.whole && one.plain && SegmentArray.over(one.value).length() >= items);
    }
    for (Staged one : all) {
      if (blocks && one.sliced) {
        inBlocks.add(one);
        block = Math.min(block, BLOCK_BYTES / SegmentArray.over(one.value).unit);
      } else if (one.value instanceof SegmentArray) {
        whole.add(one);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Components may be one array.
  private List<Staged> find(int entry, Object shader, OffHeapArrays offHeap) {
    List<Staged> found = new ArrayList<>();
    List<Slicing> slicings = code.plan.slicings().get(entry);
    for (HostBinding binding : code.hostBindings) {
      Slicing slicing =
          binding.slot() < slicings.size() ? slicings.get(binding.slot()) : Slicing.WHOLE;
      Object value = offHeap.resolve(code.component(shader, binding.path()));
      int at = 0;
      while (at < found.size() && found.get(at).value != value) {
        at++;
      }
      if (at == found.size()) {
        found.add(new Staged(value));
      }
      Staged one = found.get(at);
      one.paths.add(binding.path());
      one.sliced |= slicing != Slicing.WHOLE;
      one.whole |= slicing == Slicing.WHOLE;
      one.written |= slicing != Slicing.READ && LayoutEntry.isWritable(binding.entry());
      one.plain &= OffHeapArrays.holdsPlainNumbers(code, binding.entry());
    }
    return found;
  }

  /**
   * Gives {@code run} the shader with a copy of each array that cannot go in blocks. What was
   * written goes back even if an item fails, as in a loop.
   */
  void withWholeCopies(Object shader, SpareArrays spares, Consumer<Object> run) {
    if (whole.isEmpty()) {
      run.accept(shader);
      return;
    }
    Copy copy = new Copy(shader, whole, spares::take);
    copy.moveAll(true);
    try {
      run.accept(copy.shader);
    } finally {
      copy.moveAll(false);
      spares.keep(copy.arrays);
    }
  }

  /** Whether threads other than the caller can reach the memory that goes in blocks. */
  boolean isShareable() {
    return inBlocks.stream()
        .allMatch(one -> CopyThreads.canReach(SegmentArray.over(one.value).memory));
  }

  /** What runs a shader's items on one thread. */
  SharedLoop.Worker worker(OrderedLoop loop, Object shader) {
    if (inBlocks.isEmpty()) {
      return (from, to) -> loop.run(shader, from, to);
    }
    Copy copy = new Copy(shader, inBlocks, source -> source.newArray(block));
    return (from, to) -> {
      for (long first = from; first < to; first += block) {
        int count = (int) Math.min(block, to - first);
        // Even an output comes in, since the items after one that fails must leave it as it was.
        copy.moveBlock(true, (int) first, count);
        try {
          loop.run(copy.shader, 0, count);
        } finally {
          copy.moveBlock(false, (int) first, count);
        }
      }
    };
  }

  /** Copies an object with all the changes at once, since its constructor may compare them. */
  private Object replace(Object owner, Map<String, Object> byPath) {
    Map<String, Object> own = new HashMap<>();
    Map<String, Map<String, Object>> inner = new HashMap<>();
    byPath.forEach(
        (path, value) -> {
          int dot = path.indexOf('.');
          if (dot < 0) {
            own.put(path, value);
          } else {
            inner
                .computeIfAbsent(path.substring(0, dot), _ -> new HashMap<>())
                .put(path.substring(dot + 1), value);
          }
        });
    inner.forEach(
        (field, changes) -> own.put(field, replace(code.component(owner, field), changes)));
    return Copier.with(owner, own);
  }
}
