package dev.shadegrown.runtime.compute;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.runtime.binding.LayoutEntry;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.shader.HostBinding;
import dev.shadegrown.runtime.transfer.SegmentArray;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory that some empty arrays among a shader's components stand for. */
public final class OffHeapArrays {
  /** For a shader that has only its own arrays. Nothing is ever added to it. */
  public static final OffHeapArrays NONE = new OffHeapArrays();

  private record StandIn(Object empty, SegmentArray array) {}

  /** A component that is a stand-in. */
  private record Use(HostBinding binding, SegmentArray array) {}

  /** There are few, and a search costs less than a new array's identity hash. */
  private final List<StandIn> standIns = new ArrayList<>();

  /** Returns the empty array that stands for some memory; the same one for the same memory. */
  public Object standIn(SegmentArray array) {
    for (StandIn known : standIns) {
      if (known.array.coincides(array)) {
        return known.empty;
      }
    }
    standIns.add(new StandIn(array.newArray(0), array));
    return standIns.getLast().empty;
  }

  public boolean isEmpty() {
    return standIns.isEmpty();
  }

  /** The memory that a component's value stands for; any other value as it is. */
  public Object resolve(Object value) {
    SegmentArray array = memoryOf(value);
    return array != null ? array : value;
  }

  @SuppressWarnings("ReferenceEquality") // Empty arrays differ only in identity.
  private @Nullable SegmentArray memoryOf(@Nullable Object value) {
    for (StandIn known : standIns) {
      if (known.empty == value) {
        return known.array;
      }
    }
    return null;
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
    List<Use> uses = new ArrayList<>();
    int used = 0;
    for (HostBinding binding : code.hostBindings) {
      SegmentArray array = memoryOf(code.member(shader, binding.path()));
      if (array != null) {
        check(code, binding, array.memory);
        boolean first = true;
        for (Use earlier : uses) {
          first &= !earlier.array.equals(array);
        }
        used += first ? 1 : 0;
        uses.add(new Use(binding, array));
      }
    }
    if (used < standIns.size()) {
      throw new IllegalArgumentException(
          "some off-heap memory is in no component of "
              + code.reflection.name()
              + "; make what memory.array returns a component itself, and do not copy it");
    }
    for (Use use : uses) {
      if (LayoutEntry.isWritable(use.binding.entry())) {
        checkApart(code, use, uses);
      }
    }
  }

  private static void check(CompiledShader code, HostBinding binding, MemorySegment memory) {
    if (!holdsPlainNumbers(code, binding.entry())) {
      throw new IllegalArgumentException(
          name(code, binding)
              + " cannot lie off the heap; only an array with no @Length and no @Half can");
    } else if (!memory.scope().isAlive()) {
      throw new IllegalStateException(
          name(code, binding)
              + ": its memory is closed; keep its arena open until the call returns");
    } else if (!memory.isAccessibleBy(Thread.currentThread())) {
      throw new IllegalStateException(
          name(code, binding)
              + ": its memory is confined to another thread; allocate it with Arena.ofShared()");
    } else if (memory.isReadOnly() && LayoutEntry.isWritable(binding.entry())) {
      throw new IllegalArgumentException(
          name(code, binding)
              + ": its memory is read-only, and the shader writes it; give it writable memory");
    }
  }

  private static void checkApart(CompiledShader code, Use written, List<Use> all) {
    for (Use other : all) {
      if (!other.array.equals(written.array)
          && written.array.memory.asOverlappingSlice(other.array.memory).isPresent()) {
        String name = name(code, written.binding);
        throw new IllegalArgumentException(
            name
                + " and "
                + name(code, other.binding)
                + " overlap in memory, and the shader writes "
                + name
                + "; give each its own");
      }
    }
  }

  private static String name(CompiledShader code, HostBinding binding) {
    return code.reflection.name() + '.' + binding.path();
  }
}
