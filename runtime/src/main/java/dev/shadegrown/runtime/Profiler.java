package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Calls;
import dev.shadegrown.runtime.wgpu.PassStructs.PassTimestampWrites;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Puts timestamps around the passes that begin while it is the context's profiler. */
final class Profiler {
  private final Context context;
  private final Read<Profile> read;
  private final List<Profile.Section> sections = new ArrayList<>();
  private final double nanosPerTick;
  private long began;

  private Profiler(Context context) {
    this.context = context;
    read = new Read<Profile>(context).yielding(() -> new Profile(List.copyOf(sections)));
    nanosPerTick = Calls.timestampPeriod(context.device.queue);
  }

  /** Call it without the lock. */
  static Profile profile(Context context, Runnable work) {
    Profiler profiler;
    synchronized (context) {
      context.checkOpen();
      context.require(Feature.TIMESTAMP_QUERY, "profiling");
      if (context.profiler != null) {
        throw new IllegalStateException("this Gpu is already being profiled");
      }
      context.batch.endPass();
      profiler = new Profiler(context);
      context.profiler = profiler;
    }
    try {
      work.run();
    } finally {
      synchronized (context) {
        context.batch.endPass();
        context.profiler = null;
      }
    }
    synchronized (context) {
      context.finish();
      return context.downloads.get(profiler.read);
    }
  }

  /** Fills a pass's timestamp writes. */
  void time(String name, PassTimestampWrites writes) {
    Queries queries = context.timestamps;
    writes
        .querySet(queries.set())
        .beginningOfPassWriteIndex(queries.add(read, ticks -> began = ticks))
        .endOfPassWriteIndex(queries.add(read, ticks -> ended(name, ticks)));
  }

  private void ended(String name, long ticks) {
    sections.add(
        new Profile.Section(
            name, Duration.ofNanos(Math.round(Math.max(0, ticks - began) * nanosPerTick))));
  }
}
