package dev.shadegrown.runtime;

import dev.shadegrown.internal.Folding;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.PassStructs.ComputePassDescriptor;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Records dispatches. Consecutive ones share a native pass, which is most of their cost. */
final class ComputePass implements Batch.Pass {
  /** From so many items, a GPU is still full when each invocation takes several. */
  private static final long MANY_ITEMS = 1 << 19;

  private final Context context;
  private final Batch batch;
  private final GroupState groups;
  final int maxWorkgroups;
  private final int[] count = new int[3];
  private final int[] origin = new int[3];
  private final long manyItems;
  private long handle;
  private long pipeline;

  ComputePass(Context context) {
    this.context = context;
    batch = context.batch;
    manyItems = context.adapter.isSoftware() ? 1 << 12 : MANY_ITEMS;
    groups = new GroupState(context, Wgpu.COMPUTE_PASS_ENCODER_SET_BIND_GROUP);
    maxWorkgroups =
        (int)
            Math.min(
                context.device.limit(Limit.MAX_COMPUTE_WORKGROUPS_PER_DIMENSION),
                Integer.MAX_VALUE);
  }

  /** Throws unless these are counts that the entry can run with. */
  void checkCounts(Kernel kernel, int x, int y, int z) {
    boolean indexed = kernel.entry.indexDimensions() != null;
    if ((x | y | z) < 0) {
      throw new IllegalArgumentException(
          kernel.name + " cannot run a negative count: " + x + " x " + y + " x " + z);
    }
    if ((y != 1 && kernel.dimensions() < 2) || (z != 1 && kernel.dimensions() < 3)) {
      throw new IllegalArgumentException(
          kernel.name
              + " has a "
              + kernel.dimensions()
              + "-dimensional @Index, so it cannot run "
              + x
              + " x "
              + y
              + " x "
              + z
              + " items");
    }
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

  /** Runs an entry over items if it has an {@code @Index}, else over workgroups. */
  void run(Bindings bindings, Kernel kernel, int x, int y, int z) {
    context.checkOpen();
    checkCounts(kernel, x, y, z);
    bindings.verify();
    count[0] = x;
    count[1] = y;
    count[2] = z;
    Kernel.Pipeline shape = kernel.pipeline(bindings, count);
    int[] items = many() ? shape.items : shape.invocations;
    long groupsX = Math.ceilDiv(x, items[0]);
    long groupsY = Math.ceilDiv(y, items[1]);
    long groupsZ = Math.ceilDiv(z, items[2]);
    // Each dispatch more would wait for the one before to drain.
    boolean folds = kernel.dimensions() == 1 && maxWorkgroups >= Folding.ROW;
    for (long k = 0; k < groupsZ; k += maxWorkgroups) {
      for (long j = 0; j < groupsY; j += maxWorkgroups) {
        for (long i = 0; i < groupsX; ) {
          origin[0] = (int) i * items[0];
          origin[1] = (int) j * items[1];
          origin[2] = (int) k * items[2];
          long left = groupsX - i;
          long rows =
              folds && left > maxWorkgroups ? Math.min(left / Folding.ROW, maxWorkgroups) : 1;
          long width = rows > 1 ? Folding.ROW : Math.min(left, maxWorkgroups);
          long height = rows * Math.min(groupsY - j, maxWorkgroups);
          long depth = Math.min(groupsZ - k, maxWorkgroups);
          // Large dispatches fill a batch sooner, so that no submit runs into a watchdog.
          prepare(bindings, kernel, shape, Batch.COMMAND_COST + width * height * depth / 128);
          Wgpu.COMPUTE_PASS_ENCODER_DISPATCH_WORKGROUPS.call(handle, width, height, depth);
          recorded(bindings, kernel, shape);
          i += width * rows;
        }
      }
    }
    batch.dispatched(groupsX * groupsY * groupsZ);
  }

  void runIndirect(Bindings bindings, Kernel kernel, GpuBuffer<?> counts, int element) {
    long offset = Misuse.indirectOffset(context, counts, element, 3);
    bindings.verify();
    bindings.checkNotWritten(counts, "its indirect arguments");
    Kernel.Pipeline shape = kernel.pipeline(bindings, null);
    prepare(bindings, kernel, shape, Batch.COMMAND_COST);
    Wgpu.COMPUTE_PASS_ENCODER_DISPATCH_WORKGROUPS_INDIRECT.call(
        handle, counts.data.memory.handle, offset);
    recorded(bindings, kernel, shape);
  }

  @Override
  public void suspend() {
    Wgpu.COMPUTE_PASS_ENCODER_END.call(handle);
    Wgpu.COMPUTE_PASS_ENCODER_RELEASE.call(handle);
  }

  /** Whether each invocation takes several of the items in {@link #count}. */
  private boolean many() {
    return (double) count[0] * count[1] * count[2] >= manyItems;
  }

  private void prepare(Bindings bindings, Kernel kernel, Kernel.Pipeline wanted, long cost) {
    Program program = kernel.program;
    batch.makeRoom(cost);
    if (context.profiler != null) {
      context.timestamps.makeRoom();
      batch.endPass();
    }
    int offset = batch.reserve(program.paramsSize, batch.uniformAlignment);
    bindings.writeParams(batch.ringBytes, offset);
    put(program.generated(Role.COUNT), offset, count);
    put(program.generated(Role.ORIGIN), offset, origin);
    TypeLayout.Member dispatch = program.generated(Role.DISPATCH);
    if (dispatch != null) {
      batch.ringBytes.putInt(offset + dispatch.offset(), kernel.id);
    }
    TypeLayout.Member several = program.generated(Role.MANY);
    if (several != null) {
      batch.ringBytes.putInt(offset + several.offset(), many() ? 1 : 0);
    }
    if (!batch.isOpen(this)) {
      begin(kernel);
    }
    if (pipeline != wanted.handle) {
      pipeline = wanted.handle;
      Wgpu.COMPUTE_PASS_ENCODER_SET_PIPELINE.call(handle, pipeline);
    }
    groups.bind(handle, bindings, batch.ring, offset);
  }

  private void recorded(Bindings bindings, Kernel kernel, Kernel.Pipeline shape) {
    if (shape.canFail() || kernel.program.prints) {
      context.faults.running(kernel);
    }
    bindings.markWritten();
  }

  private void put(TypeLayout.@Nullable Member member, int offset, int[] values) {
    if (member != null) {
      ByteBuffer ring = batch.ringBytes;
      for (int axis = 0; axis < member.type().size() / 4; axis++) {
        ring.putInt(offset + member.offset() + 4 * axis, values[axis]);
      }
    }
  }

  private void begin(Kernel kernel) {
    long encoder = batch.encoder();
    ComputePassDescriptor descriptor =
        context.device.scratch.begin(ComputePassDescriptor.class).label("compute");
    if (context.profiler != null) {
      context.profiler.time(kernel.name, descriptor.newTimestampWrites());
    }
    handle = Wgpu.COMMAND_ENCODER_BEGIN_COMPUTE_PASS.call(encoder, descriptor.address());
    batch.opened(this);
    pipeline = 0;
    groups.reset();
  }
}
