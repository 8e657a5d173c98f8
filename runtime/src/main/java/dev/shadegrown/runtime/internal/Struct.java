package dev.shadegrown.runtime.internal;

import java.lang.foreign.MemorySegment;
import java.util.Set;

/** A C struct in {@link Scratch} memory, whose fields are reached by their C names. */
public final class Struct {
  private final Scratch scratch;
  private StructType type;
  private int offset;

  Struct(Scratch scratch, StructType type) {
    this.scratch = scratch;
    this.type = type;
  }

  Struct moveTo(StructType newType, int newOffset) {
    type = newType;
    offset = newOffset;
    return this;
  }

  /** Where it is. */
  public long address() {
    return scratch.segment.address() + offset;
  }

  /** Its bytes, for passing it by value. */
  public MemorySegment segment() {
    return scratch.segment.asSlice(offset, type.size);
  }

  /** The struct that a field holds in place. */
  public Struct at(String name) {
    StructType.Field field = type.field(name);
    return scratch.cursor(StructType.named(field.type()), offset + field.offset());
  }

  /** The struct {@code index} places after this one. */
  public Struct element(int index) {
    return scratch.cursor(type, offset + index * type.size);
  }

  /** Points a field at a new struct, and returns that. */
  public Struct point(String name, String structType) {
    return point(name, structType, 1);
  }

  /** Points a field at {@code count} new structs, and returns the first. */
  public Struct point(String name, String structType, int count) {
    Struct first = scratch.array(structType, count);
    set(name, first.address());
    return first;
  }

  /** Sets an integer or a pointer. */
  public Struct set(String name, long value) {
    StructType.Field field = type.field(name);
    int at = offset + field.offset();
    switch (field.size()) {
      case 2 -> scratch.bytes.putShort(at, (short) value);
      case 4 -> scratch.bytes.putInt(at, (int) value);
      default -> scratch.bytes.putLong(at, value);
    }
    return this;
  }

  /** Sets a boolean. */
  public Struct set(String name, boolean value) {
    return set(name, value ? 1 : 0);
  }

  /** Sets a {@code float} or a {@code double}. */
  public Struct real(String name, double value) {
    return set(
        name,
        type.field(name).size() == 4
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value));
  }

  /** Sets an enum to the constant that a string or a Java enum constant spells. */
  public Struct choose(String name, Object spelling) {
    return set(name, NativeEnum.named(type.field(name).type()).value(spelling));
  }

  /** Sets a string view. */
  public Struct text(String name, String value) {
    scratch.text(at(name), value);
    return this;
  }

  /** An unsigned integer or a pointer. */
  public long get(String name) {
    StructType.Field field = type.field(name);
    int at = offset + field.offset();
    return field.size() == 4
        ? Integer.toUnsignedLong(scratch.bytes.getInt(at))
        : scratch.bytes.getLong(at);
  }

  /** The C spelling of an enum's value. */
  public String chosen(String name) {
    return NativeEnum.named(type.field(name).type()).spelling((int) get(name));
  }

  /** A string view's text. */
  public String text(String name) {
    Struct view = at(name);
    return Memory.text(view.get("data"), view.get("length"));
  }

  /** The names of its fields, in order. */
  public Set<String> fields() {
    return type.fields.keySet();
  }
}
