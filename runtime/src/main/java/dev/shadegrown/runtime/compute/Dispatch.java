package dev.shadegrown.runtime.compute;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Folding;
import dev.shadegrown.internal.ScratchBuffer;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.Program;
import dev.shadegrown.runtime.device.Caller;
import dev.shadegrown.runtime.device.DeviceTraits;
import dev.shadegrown.runtime.device.Lineage;
import dev.shadegrown.runtime.transfer.FailureReports;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One call of a compute entry: its pipeline, its counts, and the parameters made from them. */
final class Dispatch {
  /** From so many items, a GPU is still full when each invocation takes several. */
  private static final long MANY_ITEMS = 1 << 19;

  private static final long MANY_ITEMS_IN_SOFTWARE = 1 << 12;

  /** Of an entry with persistent workgroups: about as many as a large GPU runs at once. */
  private static final int PERSISTENT_WORKGROUPS = ScratchBuffer.WORKGROUPS;

  private static final int PERSISTENT_WORKGROUPS_IN_SOFTWARE =
      4 * Runtime.getRuntime().availableProcessors();

  final WorkgroupGrid grid;

  /** Its number among the dispatches that may fail; else 0. */
  long number;

  private final DeviceTraits traits;
  private final int maxPerAxis;
  private final int[] counts = new int[3];
  private @Nullable Kernel kernel;
  private Kernel.@Nullable Pipeline pipeline;
  private @Nullable Caller caller;

  /** The generated parameter of that name. */
  private int many;

  Dispatch(DeviceTraits traits, int maxPerAxis) {
    this.traits = traits;
    this.maxPerAxis = maxPerAxis;
    grid = new WorkgroupGrid(maxPerAxis);
  }

  /** Starts afresh, on items if the entry has an {@code @Index} and else on workgroups. */
  void start(Kernel entry, Bindings bindings, int x, int y, int z) {
    counts[0] = x;
    counts[1] = y;
    counts[2] = z;
    start(entry, bindings, entry.pipeline(bindings, counts));
    if (pipeline().isScheduled()) {

      grid.startLine(entry.schedules.workgroups);
      return;
    }
    boolean large = items() >= (traits.isSoftware() ? MANY_ITEMS_IN_SOFTWARE : MANY_ITEMS);
    many = large ? counts[entry.dimensions() == 1 ? 0 : 1] : 0;
    grid.start(counts, large ? pipeline().items : pipeline().invocations, entry.dimensions() == 1);
  }

  /** Starts afresh, on counts that only the device knows. */
  void startIndirect(Kernel entry, Bindings bindings) {
    start(entry, bindings, entry.pipeline(bindings, null));
  }

  Kernel kernel() {
    return requireNonNull(kernel);
  }

  Kernel.Pipeline pipeline() {
    return requireNonNull(pipeline);
  }

  Caller caller() {
    return requireNonNull(caller);
  }

  double items() {
    return (double) counts[0] * counts[1] * counts[2];
  }

  /** In workgroups. An entry with no {@code @Index} sees its workgroups' ids, so it stays whole. */
  long smallestPiece() {
    int[] size = pipeline().invocations;
    return kernel().entry.indexDimensions() == null
        ? Long.MAX_VALUE
        : PieceSizer.smallest(traits, size[0] * size[1] * size[2]);
  }

  /** Gives it a number, by which its failure will find the thread that asked for it. */
  void register(Lineage outputs) {
    Program program = kernel().program;
    caller = program.device.failures.caller();
    number = program.transfers.failureReports.register(kernel(), caller, program.prints);
    outputs.add(caller, number);
  }

  /** Fills in the generated parameters, for the box that the grid last gave. */
  void writeGenerated(ByteBuffer params, int offset) {
    Program program = kernel().program;
    put(program.generated(Role.COUNT), params, offset, counts);
    put(program.generated(Role.ORIGIN), params, offset, grid.origin);
    put(program.generated(Role.DISPATCH), params, offset, FailureReports.wordOf(number));
    put(program.generated(Role.MANY), params, offset, many);
    TypeLayout.Member box = program.generated(Role.WORKGROUPS);
    for (int axis = 0; box != null && axis < 3; axis++) {
      params.putInt(offset + box.offset() + 4 * axis, (int) grid.box[axis]);
    }
  }

  /** Records the box that the grid last gave. */
  void record(long pass) {
    long[] box = grid.box;
    if (!kernel().schedule.persistent() || pipeline().isScheduled()) {
      Wgpu.COMPUTE_PASS_ENCODER_DISPATCH_WORKGROUPS.call(pass, box[0], box[1], box[2]);
      return;
    }
    // Each turn of a persistent workgroup would count against a limit on loops.
    long most =
        traits.mayLimitLoops()
            ? Folding.ROW
            : traits.isSoftware() ? PERSISTENT_WORKGROUPS_IN_SOFTWARE : PERSISTENT_WORKGROUPS;
    long line = Math.min(box[0] * box[1] * box[2], Math.min(most, maxPerAxis));
    Wgpu.COMPUTE_PASS_ENCODER_DISPATCH_WORKGROUPS.call(pass, line, 1, 1);
  }

  private void start(Kernel entry, Bindings bindings, Kernel.Pipeline chosen) {
    if (entry.schedule.locks() > 0) {
      long locks = entry.schedule.locks() * (bindings.largestWritten() / 8);
      entry.program.transfers.scratch.reserve(locks, entry.name);
    }
    kernel = entry;
    pipeline = chosen;
    number = 0;
  }

  private static void put(
      TypeLayout.@Nullable Member member, ByteBuffer params, int offset, int value) {
    if (member != null) {
      params.putInt(offset + member.offset(), value);
    }
  }

  private static void put(
      TypeLayout.@Nullable Member member, ByteBuffer params, int offset, int[] values) {
    for (int axis = 0; member != null && axis < member.type().size() / 4; axis++) {
      params.putInt(offset + member.offset() + 4 * axis, values[axis]);
    }
  }
}
