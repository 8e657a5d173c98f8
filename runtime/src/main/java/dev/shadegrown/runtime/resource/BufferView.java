package dev.shadegrown.runtime.resource;

import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.reflect.Codec;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.NestedCodec;
import dev.shadegrown.runtime.transfer.RowShape;
import dev.shadegrown.runtime.transfer.Transfers;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A buffer, or some of its elements. */
public final class BufferView<T> implements ResourceView {
  /** What the offset of a binding is a multiple of; every device accepts it. */
  static final int BINDING_ALIGNMENT = 256;

  public final BufferData<T> data;
  private final boolean owner;
  private final long first;
  private final int length;

  /** A buffer whose contents are undefined until the caller has written all of it. */
  public BufferView(Transfers transfers, Codec<T> codec, int length) {
    this(new BufferData<>(transfers, codec, length, null), true, 0, length);
  }

  /** The same for an array of arrays. */
  public BufferView(Transfers transfers, Codec<T> codec, RowShape shape) {
    this(new BufferData<>(transfers, codec, shape.length(), shape), true, 0, shape.length());
  }

  private BufferView(BufferData<T> data, boolean owner, long first, int length) {
    this.data = data;
    this.owner = owner;
    this.first = first;
    this.length = length;
  }

  /** Shows memory that the runtime owns. */
  public static <T> BufferView<T> over(
      Transfers transfers, BufferMemory memory, Codec<T> codec, int length) {
    return new BufferView<>(new BufferData<>(transfers, memory, codec, length), false, 0, length);
  }

  public static <T> BufferView<T> zeroed(Transfers transfers, Codec<T> codec, int length) {
    BufferView<T> buffer = new BufferView<>(transfers, codec, length);
    if (buffer.data.memory.reused) {
      BufferCopies.clear(buffer);
    }
    return buffer;
  }

  public static <T> BufferView<T> of(Transfers transfers, Codec<T> codec, T value) {
    if (value instanceof Object[] objects
        && Arrays.stream(objects).allMatch(Objects::isNull)
        && (objects.length > 0 || BufferData.depthOf(value.getClass()) < 2)) {
      return zeroed(transfers, codec, objects.length);
    }
    return of(transfers, codec, codec, value, shapeOf(value));
  }

  /**
   * A buffer in the value's storage layout; rows that are all of one length have it in its type.
   */
  @SuppressWarnings("unchecked") // Fixed rows change no class.
  public static <T> BufferView<T> of(Transfers transfers, T value) {
    Codec<T> codec = BufferData.codecOf(value);
    if (!(codec instanceof NestedCodec<T> nested)) {
      return of(transfers, codec, value);
    }
    RowShape shape = RowShape.of(value, nested.depth);
    Codec<T> fixed = (Codec<T>) requireNonNullElse(nested.withFixedRows(shape), nested);
    // Rows of bytes or shorts are padded to whole words.
    boolean packed = nested.tailStride() % Integer.BYTES == 0;
    return of(transfers, fixed, packed ? nested : fixed, value, shape);
  }

  /** The {@code writer} gives the same bytes as the codec, and may be quicker. */
  private static <T> BufferView<T> of(
      Transfers transfers, Codec<T> codec, Codec<T> writer, T value, @Nullable RowShape shape) {
    BufferView<T> buffer =
        shape == null
            ? new BufferView<>(transfers, codec, codec.tailLength(value))
            : new BufferView<>(transfers, codec, shape);
    try {
      if (shape != null) {
        buffer.data.sharedRows = shape.sharedRows(value);
      }
      if (shape != null && holdsOnlyNulls(value)) {
        BufferCopies.clear(buffer);
      } else if (shape != null && writer instanceof NestedCodec<T> nested) {
        buffer.data.write(0, new HostData().of(nested, value, shape));
      } else {
        buffer.data.write(0, value);
      }
    } catch (RuntimeException refused) {
      buffer.allocation().close();
      throw refused;
    }
    return buffer;
  }

  private static @Nullable RowShape shapeOf(Object value) {
    int depth = BufferData.depthOf(value.getClass());
    return depth > 1 ? RowShape.of(value, depth) : null;
  }

  private static boolean holdsOnlyNulls(@Nullable Object value) {
    return value == null
        || (value instanceof Object[] all
            && Arrays.stream(all).allMatch(BufferView::holdsOnlyNulls));
  }

  /** Its first element's place among those of the whole buffer. */
  public long first() {
    return first;
  }

  public int length() {
    return length;
  }

  /** The view of some elements that are known to be in range. */
  public BufferView<T> slice(int from, int count) {
    return new BufferView<>(data, false, first + from, count);
  }

  /** A view of a new buffer with the same contents, copied on the device. */
  public BufferView<T> copy() {
    // Devices copy whole words, and the table of an array of arrays is for all its rows.
    boolean rows = data.hasShape();
    long from = rows ? 0 : first & -4;
    int count =
        (int) (rows ? data.length : Math.min(data.length, (first + length + 3) & -4) - from);
    BufferView<T> copy =
        rows
            ? new BufferView<>(data.transfers, data.codec, data.shape())
            : new BufferView<>(data.transfers, data.codec, count);
    BufferCopies.copy(new BufferView<>(data, false, from, count), 0, copy, 0, count);
    return copy.slice((int) (first - from), length);
  }

  /** Whether another view of its memory shows exactly the same elements. */
  public boolean coincides(BufferView<?> other) {
    return first == other.first && length == other.length && data.codec.equals(other.data.codec);
  }

  public BufferView<int[]> asInts() {
    BufferData<int[]> ints = data.asInts();
    int each = data.codec.tailStride() / Integer.BYTES;
    if ((long) length * each > Integer.MAX_VALUE) {
      throw new IllegalStateException(
          this + " holds more ints than an array can; take a slice first");
    }
    return new BufferView<>(ints, false, first * each, length * each);
  }

  @Override
  public String toString() {
    String size = data.codec.tailStride() == 0 ? "" : " of length " + length;
    return data.memory.named("GpuBuffer<" + data.codec + ">" + size);
  }

  @Override
  public BufferMemory allocation() {
    return data.memory;
  }

  @Override
  public boolean isOwner() {
    return owner;
  }

  @Override
  public boolean overlaps(ResourceView other) {
    BufferView<?> that = (BufferView<?>) other;
    return owner || that.owner || (first < that.first + that.length && that.first < first + length);
  }

  /** Where it starts in its memory; an empty slice starts where there is room to bind it. */
  public long offset() {
    return length == 0 ? 0 : data.offsetOf(first);
  }

  public long bytes() {
    return data.codec.size() + data.offsetOf(first + length) - data.offsetOf(first);
  }

  /** Makes it fit a user with this layout, or throws. */
  public void serve(LogicalDevice user, Codec<?> codec, String name) {
    data.memory.check(user, name);
    data.adopt(codec, name);
  }

  /** How many elements lie between its first and the nearest one that a binding can start at. */
  public int sinceAligned() {
    return length == 0 || first == 0 ? 0 : (int) (first % alignedEvery());
  }

  /** The refusal of a slice that {@code user} cannot bind from an earlier element. */
  public IllegalArgumentException misaligned(String user) {
    return new IllegalArgumentException(
        user
            + " must start at a multiple of "
            + BINDING_ALIGNMENT
            + " bytes, but element "
            + first
            + " is at byte "
            + offset()
            + "; start at a multiple of "
            + alignedEvery()
            + " elements");
  }

  private int alignedEvery() {
    int stride = data.codec.tailStride();
    return BINDING_ALIGNMENT / Math.min(BINDING_ALIGNMENT, Integer.lowestOneBit(stride));
  }
}
