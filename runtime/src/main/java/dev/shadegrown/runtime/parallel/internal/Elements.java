package dev.shadegrown.runtime.parallel.internal;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Tile;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A buffer of any {@link ElementType}, which may be larger than one binding. */
public final class Elements {
  /** A binding starts at a multiple of so many bytes, so it may begin before a slice does. */
  private static final int BINDING_ALIGNMENT = 256;

  /** Windows are multiples of so many elements, so that all start equally far into a binding. */
  private static final int WINDOW_STEP = BINDING_ALIGNMENT / Integer.BYTES;

  /** A part that fits in one binding, and its first element's place in the whole. */
  record Window(int first, Elements elements) {
    int length() {
      return elements.length();
    }

    GpuBuffer<int[]> words() {
      return elements.words();
    }
  }

  final Gpu gpu;
  final ElementType type;
  private final GpuBuffer<?> buffer;
  private @Nullable GpuBuffer<int[]> words;
  private int windowLength;

  private Elements(Gpu gpu, ElementType type, GpuBuffer<?> buffer) {
    this.gpu = gpu;
    this.type = type;
    this.buffer = buffer;
  }

  /** Takes the caller's argument with this name, or throws if it holds another type. */
  public static Elements of(Gpu gpu, GpuBuffer<?> buffer, String name) {
    return new Elements(gpu, ElementType.of(requireNonNull(buffer, name).type(), name), buffer);
  }

  /** Creates zeroed ones, which the caller closes through {@link #buffer}. */
  static Elements create(Gpu gpu, ElementType type, int length) {
    return new Elements(gpu, type, gpu.buffer(type.arrayClass(), length));
  }

  /** The first element of the caller's argument with this name, where a result is to go. */
  public static Elements slot(Gpu gpu, GpuBuffer<?> buffer, String name) {
    if (requireNonNull(buffer, name).length() == 0) {
      throw new IllegalArgumentException(name + " is empty, but it must have room for one element");
    }
    return of(gpu, buffer, name).slice(0, 1);
  }

  /** Throws unless it has one element for each of another's. */
  public void checkLength(String name, Elements other, String otherName) {
    if (length() != other.length()) {
      throw new IllegalArgumentException(
          "the lengths must be equal, but there are %d %s and %d %s"
              .formatted(other.length(), otherName, length(), name));
    }
  }

  public int length() {
    return buffer.length();
  }

  /** The buffer, for a caller that knows its type. */
  @SuppressWarnings("unchecked")
  public <T> GpuBuffer<T> buffer() {
    return (GpuBuffer<T>) buffer;
  }

  /** The bits of the elements. */
  GpuBuffer<int[]> words() {
    if (words == null) {
      words = type == ElementType.INT ? buffer() : buffer.asInts();
    }
    return words;
  }

  Elements slice(int from, int count) {
    return count == length() ? this : new Elements(gpu, type, buffer.slice(from, count));
  }

  void copyTo(int from, Elements target, int to, int count) {
    buffer().copyTo(from, target.buffer(), to, count);
  }

  /** The tiles that a reduction or a scan cuts it into, if it fits in one binding. */
  int tiles() {
    return Math.max(Tile.count(length(), type.width()), 1);
  }

  /** The most elements that fit in one binding. */
  int windowLength() {
    if (windowLength == 0) {
      long limit = requireNonNull(gpu.limits().get("maxStorageBufferBindingSize"));
      long bytes = Math.min(limit, 1L << 31) - buffer.byteOffset() % BINDING_ALIGNMENT;
      windowLength =
          (int) Math.max(bytes / Integer.BYTES / type.width() & -WINDOW_STEP, WINDOW_STEP);
    }
    return windowLength;
  }

  /** The window length that suits both. */
  int windowLength(Elements other) {
    return Math.min(windowLength(), other.windowLength());
  }

  List<Window> windows() {
    return windows(windowLength());
  }

  /** Cuts it into parts of this length and a last one. An empty buffer has one part. */
  List<Window> windows(int each) {
    List<Window> windows = new ArrayList<>();
    int first = 0;
    do {
      int count = Math.min(each, length() - first);
      windows.add(new Window(first, slice(first, count)));
      first += count;
    } while (first < length());
    return windows;
  }
}
