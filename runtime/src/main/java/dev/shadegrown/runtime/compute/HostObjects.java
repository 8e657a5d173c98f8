package dev.shadegrown.runtime.compute;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.TrackedBuffer;
import dev.shadegrown.internal.TrackedBuffer.Slot;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.runtime.binding.LayoutEntry;
import dev.shadegrown.runtime.shader.Fields;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.NestedCodec;
import dev.shadegrown.runtime.transfer.RowShape;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The host's objects in one run that keeps {@linkplain TrackedBuffer origins}. It numbers them
 * before the run, and afterwards puts each where the shader left it.
 */
final class HostObjects {
  /** A component's value; {@code depth} is more than 1 for an array of arrays of any lengths. */
  record Component(Object value, int depth) {}

  /** A buffer with origins, and where they start. */
  private record Placed(TrackedBuffer buffer, int start) {}

  /** An array of arrays that is read back as one array of all its objects. */
  private record Joined(Object[] rows, Object[] objects) {}

  private final Fields fields;
  private final Map<String, Placed> placed = new HashMap<>();

  /** By the slots' type, the objects in order of their numbers. */
  private final List<List<Object>> objects = new ArrayList<>();

  private final List<Joined> joined = new ArrayList<>();
  private int[] origins;
  private int size;

  /**
   * Numbers the objects.
   *
   * @param values by the binding's name, its component's value, which is known to fit its layout
   */
  HostObjects(List<TrackedBuffer> buffers, Fields fields, Map<String, Component> values) {
    this.fields = fields;
    size = buffers.size();
    origins = new int[size];
    for (int i = 0; i < buffers.size(); i++) {
      TrackedBuffer buffer = buffers.get(i);
      int start = size;
      if (buffer.use() == TrackedBuffer.Use.RETIRES) {
        Slot each = buffer.slots().getFirst();
        add(TrackedBuffer.NULL, Math.multiplyExact(each.origins(), objects(each).size()));
      } else {
        Component component = requireNonNull(values.get(buffer.binding()));
        if (buffer.use() == TrackedBuffer.Use.KEEPS && !hasNull(component.value, component.depth)) {
          continue;
        }
        int missing =
            buffer.use() == TrackedBuffer.Use.RAW ? TrackedBuffer.NEW : TrackedBuffer.NULL;
        Object value =
            component.depth == 1
                ? component.value
                : RowShape.itemsAt(component.value, component.depth - 1);
        number(value, buffer.slots(), missing);
      }
      origins[i] = start;
      placed.put(buffer.binding(), new Placed(buffer, start));
    }
    origins = origins.length == size ? origins : Arrays.copyOf(origins, size);
  }

  static boolean hasNull(Object array, int depth) {
    for (Object element : (Object[]) array) {
      if (element == null || (depth > 1 && hasNull(element, depth - 1))) {
        return true;
      }
    }
    return false;
  }

  /** What the device starts with, and must be read into before any other result. */
  int[] origins() {
    return origins;
  }

  /** How many objects a buffer of retired ones has room for. */
  int retirable(String binding) {
    return objects(requireNonNull(placed.get(binding)).buffer.slots().getFirst()).size();
  }

  /** What reads a binding's result into its value; null if the binding has no origins. */
  @SuppressWarnings("unchecked") // The compiler made the codec for this value.
  @Nullable HostData reader(LayoutEntry binding, Object value) {
    Placed where = placed.get(binding.entry.name());
    if (where == null) {
      return null;
    }
    Codec<Object> bytes = (Codec<Object>) requireNonNull(binding.valueCodec);
    Object target = value;
    if (bytes instanceof NestedCodec<?> nested) {
      Object[] all = RowShape.itemsAt(value, nested.depth - 1);
      joined.add(new Joined(RowShape.itemsAt(value, nested.depth - 2), all));
      bytes = nested.row;
      target = all;
    }
    return new HostData()
        .of(
            bytes instanceof ArrayCodec<Object> array
                ? new ElementsReader(array, where.buffer.slots().getFirst(), where.start)
                : new ValueReader(bytes, where),
            target);
  }

  /** Follows the reads: hands the objects of each array of arrays back to its rows. */
  void refillRows() {
    for (Joined array : joined) {
      int at = 0;
      for (Object row : array.rows) {
        int length = ((Object[]) row).length;
        System.arraycopy(array.objects, at, row, 0, length);
        at += length;
      }
    }
  }

  private void number(Object owner, List<Slot> slots, int missing) {
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      if (slot.field().isEmpty()) {
        Object[] elements = (Object[]) owner;
        reserve(Math.multiplyExact(slot.origins(), elements.length));
        for (Object element : elements) {
          number(element, slot, missing);
        }
      } else {
        number(fields.read(owner, slot.field()), slot, missing);
      }
    }
  }

  private void number(@Nullable Object value, Slot slot, int missing) {
    if (value == null) {
      add(missing, slot.origins());
      return;
    }
    if (slot.type() >= 0) {
      List<Object> others = objects(slot);
      add(others.size(), 1);
      others.add(value);
    }
    number(value, slot.inside(), missing);
  }

  private List<Object> objects(Slot slot) {
    while (objects.size() <= slot.type()) {
      objects.add(new ArrayList<>());
    }
    return objects.get(slot.type());
  }

  private void add(int origin, int count) {
    reserve(count);
    for (int i = 0; i < count; i++) {
      origins[size++] = origin;
    }
  }

  private void reserve(int count) {
    int needed = Math.addExact(size, count);
    if (needed > origins.length) {
      origins = Arrays.copyOf(origins, Math.max(needed, size + size / 2));
    }
  }

  /**
   * Puts the host's objects into the slots of an owner, and null where the shader made an object,
   * so that a codec makes one there and updates the others.
   */
  @SuppressWarnings("ReferenceEquality") // A final field always has its own object.
  private void relink(Object owner, List<Slot> slots, int start) {
    int at = start;
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      if (slot.field().isEmpty()) {
        Object[] elements = (Object[]) owner;
        for (int k = 0; k < elements.length; k++, at += slot.origins()) {
          put(elements, k, relinked(elements[k], slot, at));
        }
      } else {
        Object old = fields.read(owner, slot.field());
        Object now = relinked(old, slot, at);
        if (now != old) {
          fields.write(owner, slot.field(), now);
        }
        at += slot.origins();
      }
    }
  }

  /** The host's object that ends up in a slot, with its own slots relinked. */
  private @Nullable Object relinked(@Nullable Object old, Slot slot, int at) {
    Object value = slot.type() < 0 ? old : find(slot, at);
    if (value != null) {
      relink(value, slot.inside(), slot.type() < 0 ? at : at + 1);
    }
    return value;
  }

  private @Nullable Object find(Slot slot, int at) {
    return origins[at] < 0 ? null : objects.get(slot.type()).get(origins[at]);
  }

  private static void put(@Nullable Object[] elements, int index, @Nullable Object value) {
    elements[index] = value;
  }

  /** Reads a component that is an array of any length. */
  private final class ElementsReader extends ArrayCodec<Object> {
    private final ArrayCodec<Object> bytes;
    private final Slot slot;
    private final int start;

    ElementsReader(ArrayCodec<Object> bytes, Slot slot, int start) {
      super(bytes.type(), bytes.elementStride(), bytes);
      this.bytes = bytes;
      this.slot = slot;
      this.start = start;
    }

    @Override
    protected void putRange(ByteBuffer buffer, int offset, Object values, int from, int to) {
      bytes.write(buffer, offset, values, from, to - from);
    }

    @Override
    protected void getRange(ByteBuffer buffer, int offset, Object values, int from, int to) {
      Object[] elements = (Object[]) values;
      for (int first = from, end = from; first < to; first = end) {
        boolean stale = isStale(first);
        for (; end < to && isStale(end) == stale; end++) {
          HostObjects.put(elements, end, relinked(null, slot, at(end)));
        }
        if (stale) {
          bytes.read(buffer, offset + (first - from) * elementStride(), values, first, end - first);
        }
      }
      // A codec makes a record anew, even if only an array inside it has changed.
      for (int i = from; i < to && slot.changes(); i++) {
        if (find(slot, at(i)) instanceof Record old && old.equals(elements[i])) {
          elements[i] = old;
        }
      }
    }

    /** Whether the device has bytes for an element that the host lacks. */
    private boolean isStale(int element) {
      int origin = origins[at(element)];
      return origin == TrackedBuffer.NEW || (origin != TrackedBuffer.NULL && slot.changes());
    }

    private int at(int element) {
      return start + element * slot.origins();
    }
  }

  /** Reads any other component. */
  private final class ValueReader extends Codec<Object> {
    private final Codec<Object> bytes;
    private final Placed where;

    ValueReader(Codec<Object> bytes, Placed where) {
      super(bytes.type(), bytes.size(), bytes.stride(), bytes.tailStride());
      this.bytes = bytes;
      this.where = where;
    }

    @Override
    public int tailLength(Object value) {
      return bytes.tailLength(value);
    }

    @Override
    protected void put(ByteBuffer buffer, int offset, Object value) {
      bytes.write(buffer, offset, value);
    }

    @Override
    protected Object get(ByteBuffer buffer, int offset, @Nullable Object into) {
      relink(requireNonNull(into), where.buffer.slots(), where.start);
      return bytes.read(buffer, offset, into);
    }
  }
}
