package dev.shadegrown.runtime.wgpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;

/**
 * A cursor on a C struct in {@link Scratch} memory, laid out as on every 64-bit platform.
 *
 * <p>A subclass has the struct's C name, less {@code WGPU}, and a method for each field in use: a
 * setter, a getter, or {@code newField}, which points the field at new structs. An array's methods
 * also see to its count, which is the word before its pointer. {@code HeadersTest} calls each
 * method and holds what it touched against the headers.
 *
 * @param <S> the subclass
 */
public abstract class Struct<S extends Struct<S>> {
  private static final int CHAIN_TYPE_OFFSET = 8;

  final int size;
  final int chainType;

  @SuppressWarnings("NullAway.Init") // Set before a cursor is handed out.
  private Scratch scratch;

  private int start;

  Struct(int size) {
    this(size, 0);
  }

  /** For a struct that extends another, and says which it is by its {@code sType}. */
  Struct(int size, int chainType) {
    this.size = size;
    this.chainType = chainType;
  }

  final S moveTo(Scratch memory, int offset) {
    scratch = memory;
    start = offset;
    return chainType == 0 ? self() : putInt(CHAIN_TYPE_OFFSET, chainType);
  }

  /** Where it is. */
  public final long address() {
    return scratch.address(start);
  }

  /** Its bytes, for passing it by value. */
  public final MemorySegment segment() {
    return scratch.segment.asSlice(start, size);
  }

  /** Its bytes in native memory of their own, which outlive the scratch memory's next use. */
  final MemorySegment copy() {
    return MemorySegment.ofBuffer(Memory.allocate(size)).copyFrom(segment());
  }

  /** The struct {@code index} places after this one. */
  @SuppressWarnings("unchecked") // S is this class.
  public final S element(int index) {
    return at(index * size, (Class<S>) getClass());
  }

  final <T extends Struct<T>> T at(int offset, Class<T> type) {
    return scratch.cursor(type).moveTo(scratch, start + offset);
  }

  final <T extends Struct<T>> T point(int offset, Class<T> type) {
    T struct = scratch.struct(type);
    putLong(offset, struct.address());
    return struct;
  }

  final <T extends Struct<T>> T pointArray(int offset, Class<T> type, int count) {
    T first = scratch.array(type, count);
    putArray(offset, first.address(), count);
    return first;
  }

  final S putShort(int offset, int value) {
    scratch.bytes.putShort(start + offset, (short) value);
    return self();
  }

  final S putInt(int offset, int value) {
    scratch.bytes.putInt(start + offset, value);
    return self();
  }

  final S putLong(int offset, long value) {
    scratch.bytes.putLong(start + offset, value);
    return self();
  }

  final S putBoolean(int offset, boolean value) {
    return putInt(offset, value ? 1 : 0);
  }

  final S putEnum(int offset, NativeEnum constant) {
    return putInt(offset, constant.value());
  }

  final S putFloat(int offset, float value) {
    return putInt(offset, Float.floatToRawIntBits(value));
  }

  final S putDouble(int offset, double value) {
    return putLong(offset, Double.doubleToRawLongBits(value));
  }

  final S putInts(int offset, int[] values) {
    int copy = scratch.allocate(values.length * 4);
    for (int i = 0; i < values.length; i++) {
      scratch.bytes.putInt(copy + i * 4, values[i]);
    }
    return putArray(offset, scratch.address(copy), values.length);
  }

  final S putLongs(int offset, long[] values) {
    int copy = scratch.allocate(values.length * 8);
    for (int i = 0; i < values.length; i++) {
      scratch.bytes.putLong(copy + i * 8, values[i]);
    }
    return putArray(offset, scratch.address(copy), values.length);
  }

  /** Points a string view at a UTF-8 copy of the text; ASCII needs no Java memory. */
  final S putText(int offset, String text) {
    int length = text.length();
    int copy = scratch.allocate(length * 3);
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        byte[] encoded = text.getBytes(UTF_8);
        scratch.bytes.put(copy, encoded);
        length = encoded.length;
        break;
      }
      scratch.bytes.put(copy + i, (byte) text.charAt(i));
    }
    return putLong(offset, scratch.address(copy)).putLong(offset + 8, length);
  }

  final int getInt(int offset) {
    return scratch.bytes.getInt(start + offset);
  }

  final long getLong(int offset) {
    return scratch.bytes.getLong(start + offset);
  }

  final <E extends NativeEnum> E getEnum(int offset, E[] constants) {
    return constants[getInt(offset)];
  }

  final int[] getInts(int offset) {
    int[] values = new int[(int) getLong(offset - 8)];
    Memory.at(getLong(offset), values.length * 4).asIntBuffer().get(values);
    return values;
  }

  final String getText(int offset) {
    return Memory.text(getLong(offset), getLong(offset + 8));
  }

  private S putArray(int offset, long address, int count) {
    return putLong(offset - 8, count).putLong(offset, address);
  }

  @SuppressWarnings("unchecked") // S is this class.
  private S self() {
    return (S) this;
  }
}
