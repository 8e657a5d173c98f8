package dev.shadegrown.runtime.transfer;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Enums.QueryType;
import dev.shadegrown.runtime.wgpu.ResourceStructs.QuerySetDescriptor;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The queries of one kind in the current batch, which fetches all their results as it ends. */
public final class Queries {
  private static final int CAPACITY = 4096;

  private record Query(Readback<?> read, LongConsumer result) {}

  private final LogicalDevice device;
  private final Downloads downloads;
  private final QueryType type;
  private final List<Query> pending = new ArrayList<>();
  private @Nullable BufferMemory results;
  private long set;

  Queries(LogicalDevice device, Downloads downloads, QueryType type) {
    this.downloads = downloads;
    this.device = device;
    this.type = type;
  }

  /** The native query set; 0 before the first {@link #makeRoom}. */
  public long set() {
    return set;
  }

  /** Makes sure that the batch can take two more queries. */
  public void makeRoom() {
    if (results == null) {
      QuerySetDescriptor descriptor =
          device.scratch.begin(QuerySetDescriptor.class).label(type.name());
      descriptor.type(type).count(CAPACITY);
      set = device.wgpu.create(Wgpu.DEVICE_CREATE_QUERY_SET, descriptor, Wgpu.QUERY_SET_RELEASE);
      results =
          new BufferMemory(
              device,
              type.name(),
              CAPACITY * 8,
              Usage.BUFFER_QUERY_RESOLVE | Usage.BUFFER_COPY_SRC);
    }
    if (pending.size() + 2 > CAPACITY) {
      device.batch.submit();
    }
  }

  /** Returns the index of a query whose result is a piece of the read. It must then be recorded. */
  public int add(Readback<?> read, LongConsumer result) {
    pending.add(new Query(read, result));
    read.addPieces(1);
    downloads.awaitBatch();
    return pending.size() - 1;
  }

  void resolve() {
    if (pending.isEmpty()) {
      return;
    }

    long buffer = requireNonNull(results).handle;
    long encoder = device.batch.encoder();
    int size = pending.size() * 8;
    int offset = downloads.reserve(size, 16);
    Wgpu.COMMAND_ENCODER_RESOLVE_QUERY_SET.call(encoder, set, 0, pending.size(), buffer, 0);
    Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(
        encoder, buffer, 0, downloads.target(), offset, size);
    for (Query query : pending) {
      downloads.expect(query.read, offset, (bytes, at) -> query.result.accept(bytes.getLong(at)));
      query.read.addPieces(-1);
      offset += 8;
    }
    pending.clear();
  }

  void release() {
    if (set != 0) {
      Wgpu.QUERY_SET_RELEASE.call(set);
    }
  }
}
