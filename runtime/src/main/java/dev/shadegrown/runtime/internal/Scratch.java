package dev.shadegrown.runtime.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Native memory for the arguments of one call. It reuses its bytes and its {@link Struct} cursors,
 * which are therefore good only until the next {@link #begin}. Not thread-safe.
 */
public final class Scratch {
  private static final int CAPACITY = 256 << 10;

  final ByteBuffer bytes = ByteBuffer.allocateDirect(CAPACITY).order(ByteOrder.nativeOrder());
  final MemorySegment segment = MemorySegment.ofBuffer(bytes);
  private final List<Struct> cursors = new ArrayList<>();
  private int usedBytes;
  private int usedCursors;

  /** Drops everything made so far and returns a zeroed struct. */
  public Struct begin(String type) {
    usedBytes = 0;
    usedCursors = 0;
    return struct(type);
  }

  /** One more zeroed struct. */
  public Struct struct(String type) {
    return array(type, 1);
  }

  /** The first of {@code count} zeroed structs. */
  public Struct array(String type, int count) {
    StructType layout = StructType.named(type);
    return cursor(layout, allocate(layout.size * count));
  }

  /** The address of a copy of some 32-bit values. */
  public long ints(int[] values) {
    int offset = allocate(values.length * 4);
    for (int i = 0; i < values.length; i++) {
      bytes.putInt(offset + i * 4, values[i]);
    }
    return segment.address() + offset;
  }

  /** The address of a copy of some pointers. */
  public long pointers(long[] values) {
    int offset = allocate(values.length * 8);
    for (int i = 0; i < values.length; i++) {
      bytes.putLong(offset + i * 8, values[i]);
    }
    return segment.address() + offset;
  }

  /** Points a string view at a UTF-8 copy of the text; ASCII needs no Java memory. */
  void text(Struct view, String text) {
    int length = text.length();
    int offset = allocate(length * 3);
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        byte[] encoded = text.getBytes(UTF_8);
        bytes.put(offset, encoded);
        length = encoded.length;
        break;
      }
      bytes.put(offset + i, (byte) text.charAt(i));
    }
    view.set("data", segment.address() + offset).set("length", length);
  }

  Struct cursor(StructType type, int offset) {
    if (usedCursors == cursors.size()) {
      cursors.add(new Struct(this, type));
    }
    return cursors.get(usedCursors++).moveTo(type, offset);
  }

  private int allocate(int size) {
    int offset = usedBytes;
    usedBytes += (size + 7) & ~7;
    for (int i = offset; i < usedBytes; i += 8) {
      bytes.putLong(i, 0);
    }
    return offset;
  }
}
