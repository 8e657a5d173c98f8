package dev.shadegrown.runtime.transfer;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A staging buffer with the pieces of reads that lie in it. It is reused, as are its items. */
final class ReadbackBuffer {
  private static final class Item {
    @Nullable Readback<?> read;
    Downloads.@Nullable Piece piece;
    int offset;
  }

  StagingBuffer buffer;
  int used;

  private final List<Item> items = new ArrayList<>();
  private int count;
  private boolean filled = true;

  ReadbackBuffer(StagingBuffer buffer) {
    this.buffer = buffer;
  }

  ReadbackBuffer reuse(StagingBuffer other) {
    buffer = other;
    used = 0;
    filled = true;
    return this;
  }

  /** Adds a piece of a read, or one of no read. A read with no piece only waits for its turn. */
  void add(@Nullable Readback<?> read, int offset, Downloads.@Nullable Piece piece) {
    if (count == items.size()) {
      items.add(new Item());
    }
    Item item = items.get(count++);
    item.read = read;
    item.piece = piece;
    item.offset = offset;

    if (read != null) {
      read.addPieces(1);
    }
  }

  /** Fails its reads, since it holds only what an earlier one left there. */
  void fail(GpuException failure) {
    filled = false;
    for (Item item : items.subList(0, count)) {
      // Asking first lets the read stand for its thread's hearing of the failure.
      if (item.read != null && !item.read.hasFailed()) {
        item.read.fail(failure);
      }
    }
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
      Readback<?> read = item.read;
      if ((read == null || !read.hasFailed()) && filled && item.piece != null) {
        try {
          item.piece.arrive(requireNonNull(bytes), item.offset);
        } catch (RuntimeException | Error e) {
          requireNonNull(read, "only a read's piece can throw").fail(e);
        }
      }
      if (read != null) {
        read.addPieces(-1);
      }
      item.read = null;
      item.piece = null;
    }
    count = 0;
  }
}
