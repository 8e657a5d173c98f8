package dev.shadegrown.runtime.compute;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.runtime.binding.LayoutEntry;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.transfer.SegmentArray;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** The memory that some empty arrays among a shader's components stand for. */
public final class OffHeapArrays {
  /** For a shader that has only its own arrays. Nothing is ever added to it. */
  public static final OffHeapArrays NONE = new OffHeapArrays();

  private final IdentityHashMap<Object, SegmentArray> byStandIn = new IdentityHashMap<>();

  /** Returns the empty array that stands for some memory; the same one for the same memory. */
  public Object standIn(SegmentArray array) {
    for (Map.Entry<Object, SegmentArray> known : byStandIn.entrySet()) {
      if (known.getValue().coincides(array)) {
        return known.getKey();
      }
    }
    Object standIn = array.newArray(0);
    byStandIn.put(standIn, array);
    return standIn;
  }

  public boolean isEmpty() {
    return byStandIn.isEmpty();
  }

  /** The memory that a component's value stands for; any other value as it is. */
  public Object resolve(Object value) {
    SegmentArray array = isEmpty() ? null : byStandIn.get(value);
    return array != null ? array : value;
  }

  /** Whether a binding is an array of any length, whose bytes on a device are Java's own. */
  public static boolean holdsPlainNumbers(CompiledShader code, BindEntry binding) {
    return code.codecs.get(binding.name()) instanceof ArrayCodec<?> codec
        && codec.isPlainCopy()
        && codec.tailStride() > 0;
  }

  /** Throws unless a run of the shader, by this thread, can use all the memory. */
  public void check(CompiledShader code, Object shader) {
    if (isEmpty()) {
      return;
    }
    Map<SegmentArray, String> names = new HashMap<>();
    Map<SegmentArray, String> written = new HashMap<>();
    for (GroupLayout group : code.reflection.bindGroups()) {
      for (BindEntry binding : group.entries()) {
        String path = binding.javaName() == null ? null : CompiledShader.path(group, binding);
        SegmentArray array = path == null ? null : byStandIn.get(code.member(shader, path));
        if (array != null) {
          String name = code.reflection.name() + '.' + path;
          check(code, binding, array.memory, name);
          names.put(array, name);
          if (LayoutEntry.isWritable(binding)) {
            written.put(array, name);
          }
        }
      }
    }
    if (names.size() < byStandIn.size()) {
      throw new IllegalArgumentException(
          "some off-heap memory is in no component of "
              + code.reflection.name()
              + "; make what memory.array returns a component itself, and do not copy it");
    }
    written.forEach((array, name) -> checkApart(array, name, names));
  }

  private static void check(
      CompiledShader code, BindEntry binding, MemorySegment memory, String name) {
    if (!holdsPlainNumbers(code, binding)) {
      throw new IllegalArgumentException(
          name + " cannot lie off the heap; only an array with no @Length and no @Half can");
    } else if (!memory.scope().isAlive()) {
      throw new IllegalStateException(
          name + ": its memory is closed; keep its arena open until the call returns");
    } else if (!memory.isAccessibleBy(Thread.currentThread())) {
      throw new IllegalStateException(
          name + ": its memory is confined to another thread; allocate it with Arena.ofShared()");
    } else if (memory.isReadOnly() && LayoutEntry.isWritable(binding)) {
      throw new IllegalArgumentException(
          name + ": its memory is read-only, and the shader writes it; give it writable memory");
    }
  }

  private static void checkApart(SegmentArray written, String name, Map<SegmentArray, String> all) {
    for (Map.Entry<SegmentArray, String> other : all.entrySet()) {
      if (!other.getKey().equals(written)
          && written.memory.asOverlappingSlice(other.getKey().memory).isPresent()) {
        throw new IllegalArgumentException(
            name
                + " and "
                + other.getValue()
                + " overlap in memory, and the shader writes "
                + name
                + "; give each its own");
      }
    }
  }
}
