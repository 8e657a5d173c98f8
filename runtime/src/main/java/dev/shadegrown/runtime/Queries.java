package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.wgpu.Enums.QueryType;
import dev.shadegrown.runtime.wgpu.ResourceStructs.QuerySetDescriptor;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The queries of one kind in the current batch, which fetches all their results as it ends. */
final class Queries {
  private static final int CAPACITY = 4096;

  private record Query(Read<?> read, LongConsumer result) {}

  private final Context context;
  private final QueryType type;
  private final List<Query> pending = new ArrayList<>();
  private @Nullable BufferMemory results;
  private long set;

  Queries(Context context, QueryType type) {
    this.context = context;
    this.type = type;
  }

  /** The native query set; 0 before the first {@link #makeRoom}. */
  long set() {
    return set;
  }

  boolean isPending() {
    return !pending.isEmpty();
  }

  /** Makes sure that the batch can take two more queries. */
  void makeRoom() {
    if (results == null) {
      QuerySetDescriptor descriptor =
          context.device.scratch.begin(QuerySetDescriptor.class).label(type.name());
      descriptor.type(type).count(CAPACITY);
      set = context.keep(Wgpu.DEVICE_CREATE_QUERY_SET, descriptor, Wgpu.QUERY_SET_RELEASE);
      results =
          new BufferMemory(
              context,
              type.name(),
              CAPACITY * 8,
              Usage.BUFFER_QUERY_RESOLVE | Usage.BUFFER_COPY_SRC);
    }
    if (pending.size() + 2 > CAPACITY) {
      context.batch.submit();
    }
  }

  /** Returns the index of a query whose result is a piece of the read. It must then be recorded. */
  int add(Read<?> read, LongConsumer result) {
    pending.add(new Query(read, result));
    read.pieces++;
    return pending.size() - 1;
  }

  void resolve() {
    if (pending.isEmpty()) {
      return;
    }
    Downloads downloads = context.downloads;
    long buffer = requireNonNull(results).handle;
    long encoder = context.batch.encoder();
    int size = pending.size() * 8;
    int offset = downloads.reserve(size, 16);
    Wgpu.COMMAND_ENCODER_RESOLVE_QUERY_SET.call(encoder, set, 0, pending.size(), buffer, 0);
    Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(
        encoder, buffer, 0, downloads.page(), offset, size);
    for (Query query : pending) {
      downloads.expect(
          query.read, offset, (bytes, at) -> query.result.accept(bytes.getLong(at)), false);
      query.read.pieces--;
      offset += 8;
    }
    pending.clear();
  }
}
