package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.wgpu.StagingBuffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A staging buffer with the pieces of reads that lie in it. It is reused, as are its items. */
final class Page {
  private static final class Item {
    @Nullable Read<?> read;
    Downloads.@Nullable Piece piece;
    int offset;
    boolean always;
  }

  StagingBuffer buffer;
  int used;

  private final List<Item> items = new ArrayList<>();
  private int count;
  private boolean filled = true;

  Page(StagingBuffer buffer) {
    this.buffer = buffer;
  }

  Page reuse(StagingBuffer other) {
    buffer = other;
    used = 0;
    filled = true;
    return this;
  }

  /** Adds a piece; with {@code always}, it arrives even if its read has failed. */
  void add(Read<?> read, int offset, Downloads.Piece piece, boolean always) {
    if (count == items.size()) {
      items.add(new Item());
    }
    Item item = items.get(count++);
    item.read = read;
    item.piece = piece;
    item.offset = offset;
    item.always = always;
    read.pieces++;
  }

  List<Read<?>> reads() {
    return items.subList(0, count).stream()
        .<Read<?>>map(item -> requireNonNull(item.read))
        .toList();
  }

  /** Fails its reads, since it holds only what an earlier one left there. */
  void fail(GpuException failure) {
    filled = false;
    reads().forEach(read -> read.fail(failure));
  }

  /** Hands out the pieces, once the mapping has been answered. */
  void receive() {
    ByteBuffer bytes = null;
    try {
      bytes = buffer.bytes();
    } catch (GpuException unmappable) {
      fail(unmappable);
    }
    for (int i = 0; i < count; i++) {
      Item item = items.get(i);
      Read<?> read = requireNonNull(item.read);
      if (bytes != null && filled && (item.always || !read.failed())) {
        try {
          requireNonNull(item.piece).arrive(bytes, item.offset);
        } catch (RuntimeException | Error e) {
          read.fail(e);
        }
      }
      read.pieces--;
    }
    for (; count > 0; count--) {
      items.get(count - 1).read = null;
      items.get(count - 1).piece = null;
    }
  }
}
