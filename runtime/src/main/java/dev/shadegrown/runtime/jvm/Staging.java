package dev.shadegrown.runtime.jvm;

import dev.shadegrown.internal.Slicing;
import dev.shadegrown.internal.cpu.Copier;
import dev.shadegrown.internal.cpu.OrderedLoop;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.runtime.binding.LayoutEntry;
import dev.shadegrown.runtime.compute.OffHeapArrays;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.transfer.CopyThreads;
import dev.shadegrown.runtime.transfer.SegmentArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * Gives a shader's Java code real arrays for its off-heap memory. The arrays of an elementwise
 * entry pass through small ones of each thread's own; any other is copied whole for the run.
 */
final class Staging {
  /** The elements of a small array; a few such fit in the first-level cache. */
  private static final int BLOCK = 2048;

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
    private final List<Staged> staged;
    private final SegmentArray[] sources;
    private final Object[] arrays;

    Copy(Object original, List<Staged> staged, ToIntFunction<SegmentArray> length) {
      this.staged = staged;
      sources =
          staged.stream().map(one -> SegmentArray.over(one.value)).toArray(SegmentArray[]::new);
      Map<String, Object> changes = new HashMap<>();
      for (int i = 0; i < sources.length; i++) {
        Object array = sources[i].newArray(length.applyAsInt(sources[i]));
        staged.get(i).paths.forEach(path -> changes.put(path, array));
      }
      shader = replace(original, changes);
      arrays = staged.stream().map(one -> code.component(shader, one.paths.getFirst())).toArray();
    }

    /**
     * Brings elements in, and takes the written ones back even if an item fails, as a loop would.
     */
    void around(int first, int most, Runnable run) {
      for (int i = 0; i < sources.length; i++) {
        sources[i].move(true, arrays[i], first, Math.min(most, sources[i].length()));
      }
      try {
        run.run();
      } finally {
        for (int i = 0; i < sources.length; i++) {
          if (staged.get(i).written) {
            sources[i].move(false, arrays[i], first, Math.min(most, sources[i].length()));
          }
        }
      }
    }
  }

  private final CompiledShader code;
  private final List<Staged> inBlocks = new ArrayList<>();
  private final List<Staged> whole = new ArrayList<>();

  Staging(CompiledShader code, int entry, Object shader, OffHeapArrays offHeap, int items) {
    this.code = code;
    if (offHeap.isEmpty()) {
      return;
    }
    List<Staged> all = find(entry, shader, offHeap);
    // Items count from 0 in each block, so the entry's arrays on the heap must go through it too.
    boolean blocks =
        all.stream()
            .filter(one -> one.sliced)
            .allMatch(
                one -> !one.whole && one.plain && SegmentArray.over(one.value).length() >= items);
    for (Staged one : all) {
      if (blocks && one.sliced) {
        inBlocks.add(one);
      } else if (one.value instanceof SegmentArray) {
        whole.add(one);
      }
    }
  }

  private List<Staged> find(int entry, Object shader, OffHeapArrays offHeap) {
    IdentityHashMap<Object, Staged> found = new IdentityHashMap<>();
    Iterator<Slicing> slicings = code.plan.slicings().get(entry).iterator();
    for (GroupLayout group : code.reflection.bindGroups()) {
      for (BindEntry binding : group.entries()) {
        Slicing slicing = slicings.hasNext() ? slicings.next() : Slicing.WHOLE;
        if (binding.javaName() != null) {
          String path = CompiledShader.path(group, binding);
          Staged one =
              found.computeIfAbsent(offHeap.resolve(code.component(shader, path)), Staged::new);
          one.paths.add(path);
          one.sliced |= slicing != Slicing.WHOLE;
          one.whole |= slicing == Slicing.WHOLE;
          one.written |= slicing != Slicing.READ && LayoutEntry.isWritable(binding);
          one.plain &= OffHeapArrays.holdsPlainNumbers(code, binding);
        }
      }
    }
    return List.copyOf(found.values());
  }

  /** Gives {@code run} the shader with a copy of each array that cannot go in blocks. */
  void withWholeCopies(Object shader, Consumer<Object> run) {
    if (whole.isEmpty()) {
      run.accept(shader);
    } else {
      Copy copy = new Copy(shader, whole, SegmentArray::length);
      copy.around(0, Integer.MAX_VALUE, () -> run.accept(copy.shader));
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
    Copy copy = new Copy(shader, inBlocks, _ -> BLOCK);
    return (from, to) -> {
      for (long first = from; first < to; first += BLOCK) {
        int count = (int) Math.min(BLOCK, to - first);
        copy.around((int) first, count, () -> loop.run(copy.shader, 0, count));
      }
    };
  }

  /** Copies an object with all the changes at once, since its constructor may compare them. */
  private Object replace(Object owner, Map<String, Object> byPath) {
    Map<String, Object> own = new HashMap<>();
    Map<String, Map<String, Object>> inner = new HashMap<>();
    byPath.forEach(
        (path, value) -> {
          String[] parts = path.split("\\.", 2);
          if (parts.length == 1) {
            own.put(path, value);
          } else {
            inner.computeIfAbsent(parts[0], _ -> new HashMap<>()).put(parts[1], value);
          }
        });
    inner.forEach(
        (field, changes) -> own.put(field, replace(code.component(owner, field), changes)));
    return Copier.with(owner, own);
  }
}
