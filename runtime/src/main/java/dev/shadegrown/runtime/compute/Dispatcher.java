package dev.shadegrown.runtime.compute;

import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.BoundGroup;
import dev.shadegrown.runtime.binding.Program;
import dev.shadegrown.runtime.device.Batch;
import dev.shadegrown.runtime.device.Lineage;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.device.LruMap;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.shader.ComputeEntries;
import dev.shadegrown.runtime.transfer.Profiler;
import dev.shadegrown.runtime.transfer.Transfers;
import java.util.Map;

/**
 * Runs compute entries on one device. A dispatch that is known to be short joins the batch; any
 * other goes out in timed pieces.
 */
public final class Dispatcher {
  private static final int MAX_PROGRAMS = 256;

  private final LogicalDevice device;
  private final Profiler profiler;
  private final ComputePass pass;
  private final Map<Program, Kernels> kernels = new LruMap<>(MAX_PROGRAMS);
  private final int allChecks;
  private final int maxWorkgroups;

  // Both are filled again for each dispatch, so that a steady loop allocates nothing.
  private final Lineage lineage;
  private Dispatch dispatch;

  public Dispatcher(Transfers transfers, boolean checks) {
    device = transfers.device;
    profiler = transfers.profiler;
    pass = new ComputePass(transfers);
    allChecks = CheckSelector.all(device.traits, checks);
    maxWorkgroups = WorkgroupGrid.maxPerAxis(device);
    lineage = new Lineage(device.failures);
    dispatch = new Dispatch(device.traits, maxWorkgroups);
  }

  public Kernels kernelsOf(Program program) {
    Kernels known = kernels.get(program);
    if (known == null) {
      known = new Kernels(program, allChecks);
      kernels.put(program, known);
    }
    return known;
  }

  /** Runs an entry over items if it has an {@code @Index}, else over workgroups. */
  public void run(Bindings bindings, Kernel kernel, int x, int y, int z) {
    device.checkOpen();
    checkCounts(kernel, x, y, z);
    bindings.verify();
    if (!bindings.boundTwice().isEmpty()) {
      InPlaceArrays.run(
          bindings, kernel, new int[] {x, y, z}, apart -> run(apart, kernel, x, y, z));
      return;
    }
    device.batch.makeRoom(Batch.COMMAND_COST);
    dispatch.start(kernel, bindings, x, y, z);
    if (!dispatch.grid.hasNext()) {
      return;
    }
    double workgroups = dispatch.grid.workgroups();
    boolean divisible = workgroups > (double) dispatch.smallestPiece();
    if (divisible) {
      dispatch.pipeline().times.noteData(kernel.loopInputs.dataVersion(bindings));
    }
    long nanos =
        dispatch
            .pipeline()
            .times
            .expect(kernel.loopInputs, bindings.params, dispatch.items(), divisible);
    register(nanos < 0);
    if (nanos < 0) {
      runInPieces(bindings);
      return;
    }
    for (pass.dispatch(dispatch, bindings); dispatch.grid.hasNext(); ) {
      pass.dispatch(dispatch, bindings);
    }
    bindings.markWritten(lineage);
    device.batch.dispatched((long) workgroups, nanos);
  }

  /** Runs an entry over the workgroups that a buffer counts. */
  public void runIndirect(Bindings bindings, Kernel kernel, BufferView<?> counts, int element) {
    long offset = Arguments.indirectOffset(device, counts, element, 3);
    bindings.verify();
    bindings.checkNotWritten(counts, "its indirect arguments");
    if (!bindings.boundTwice().isEmpty()) {
      InPlaceArrays.run(
          bindings, kernel, null, apart -> runIndirect(apart, kernel, counts, element));
      return;
    }
    device.batch.makeRoom(Batch.COMMAND_COST);
    dispatch.startIndirect(kernel, bindings);
    register(false);
    lineage.add(counts.allocation().lineage);
    pass.dispatchIndirect(dispatch, bindings, counts.allocation(), offset);
    bindings.markWritten(lineage);
  }

  /** Throws unless these are counts that the entry can run with. */
  void checkCounts(Kernel kernel, int x, int y, int z) {
    boolean indexed = kernel.entry.indexDimensions() != null;
    ComputeEntries.checkCounts(kernel.program.code, kernel.index, x, y, z);
    if (!indexed && Math.max(x, Math.max(y, z)) > maxWorkgroups) {
      throw new IllegalArgumentException(
          kernel.name
              + " cannot run "
              + x
              + " x "
              + y
              + " x "
              + z
              + " workgroups: this device allows "
              + maxWorkgroups
              + " on each axis; use another axis too, or an @Index entry");
    }
  }

  private void register(boolean stoppable) {
    lineage.clear();
    if (stoppable || dispatch.pipeline().canFail() || dispatch.kernel().program.prints) {
      dispatch.register(lineage);
    }
  }

  private void runInPieces(Bindings bindings) {
    profiler.makeRoom();
    device.batch.submit();
    // Before the queries are taken, since it may throw, and they must be written.
    for (BoundGroup group : bindings.groups) {
      var _ = group.resolve(device.batch.ring.memory);
    }
    Profiler.Interval interval = null;
    if (profiler.isActive()) {
      // The queries are fetched by the next batch that has an encoder.
      var _ = device.batch.encoder();
      interval = profiler.time(dispatch.kernel().name);
    }
    var pieces = new PiecewiseDispatch(dispatch, bindings, interval);
    dispatch = new Dispatch(device.traits, maxWorkgroups);
    bindings.markWritten(lineage);
    device.queue.add(pieces);
  }
}
