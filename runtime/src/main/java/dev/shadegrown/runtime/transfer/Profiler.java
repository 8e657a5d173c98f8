package dev.shadegrown.runtime.transfer;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Calls;
import dev.shadegrown.runtime.wgpu.Enums.QueryType;
import dev.shadegrown.runtime.wgpu.PassStructs.PassTimestampWrites;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts timestamps around the passes that begin within {@link #around}. */
public final class Profiler {
  /** The device's time for one pass; null if the driver wrote no timestamps for it. */
  public record Section(String name, @Nullable Duration time) {}

  /** The two queries that time a pass, or the pieces of a long dispatch. */
  public record Interval(long querySet, int begin, int end) {}

  /** Sums intervals into one section, which stands where the first of them ran. */
  private static final class Total {
    private final String name;
    private int index = -1;
    private @Nullable Duration time;

    Total(String name) {
      this.name = name;
    }

    void add(List<Section> results, @Nullable Duration more) {
      if (more != null) {
        time = time == null ? more : time.plus(more);
      }
      if (index < 0) {
        index = results.size();
        results.add(new Section(name, time));
      } else {
        results.set(index, new Section(name, time));
      }
    }
  }

  final Queries timestamps;
  private final LogicalDevice device;
  private final Downloads downloads;

  /** By recorder, its latest pass. */
  private final Map<Object, Total> renderPasses = new HashMap<>();

  private @Nullable Readback<?> read;
  private @Nullable List<Section> sections;
  private long began;

  Profiler(LogicalDevice device, Downloads downloads) {
    this.device = device;
    this.downloads = downloads;
    timestamps = new Queries(device, downloads, QueryType.TIMESTAMP);
  }

  public boolean isActive() {
    return read != null;
  }

  /**
   * Runs some work, and returns the read of its sections, in the order in which they ran. Call it
   * without the lock.
   */
  public Readback<List<Section>> around(Runnable work) {
    Readback<List<Section>> times;
    try (var _ = device.lock()) {
      device.checkOpen();
      device.require(Feature.TIMESTAMP_QUERY, "profiling");
      if (isActive()) {
        throw new IllegalStateException("this Gpu is already being profiled");
      }
      device.batch.endPass();
      List<Section> results = new ArrayList<>();
      times = new Readback<List<Section>>(device, downloads).yielding(() -> results);
      sections = results;
      read = times;
    }
    try {
      work.run();
    } finally {
      device.cleanUp(this::stop);
    }
    return times;
  }

  private void stop() {
    device.batch.endPass();
    read = null;
    sections = null;
    renderPasses.clear();
  }

  /** Makes sure that the batch can time one more pass. */
  public void makeRoom() {
    if (isActive()) {
      timestamps.makeRoom();
    }
  }

  /** Takes two queries of the present batch, both of which must be written before it runs. */
  public Interval time(String name) {
    return time(new Total(name));
  }

  /** Has the compute pass that is about to begin timed. */
  public void time(String name, PassTimestampWrites writes) {
    describe(time(name), writes);
  }

  /** The same for a render pass, whose section takes in the native passes that resume it. */
  public void timeRender(
      Object recorder, String name, boolean resumed, PassTimestampWrites writes) {
    if (!resumed || !renderPasses.containsKey(recorder)) {
      renderPasses.put(recorder, new Total(name));
    }
    describe(time(requireNonNull(renderPasses.get(recorder))), writes);
  }

  private Interval time(Total total) {
    List<Section> results = requireNonNull(sections);
    double nanosPerTick = Calls.timestampPeriod(device.wgpu.queue);
    return new Interval(
        timestamps.set(),
        timestamps.add(requireNonNull(read), ticks -> began = ticks),
        timestamps.add(
            read,
            ticks -> {
              long nanos = Math.round(Math.max(0, ticks - began) * nanosPerTick);
              total.add(results, began == 0 && ticks == 0 ? null : Duration.ofNanos(nanos));
            }));
  }

  private static void describe(Interval interval, PassTimestampWrites writes) {
    writes
        .querySet(interval.querySet)
        .beginningOfPassWriteIndex(interval.begin)
        .endOfPassWriteIndex(interval.end);
  }
}
