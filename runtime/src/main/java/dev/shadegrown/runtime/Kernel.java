package dev.shadegrown.runtime;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.Slicing;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.PipelineStructs.ComputePipelineDescriptor;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One compute entry on one device, with a pipeline for each set of constants. */
final class Kernel {
  private static final Limit[] SIZE_LIMITS = {
    Limit.MAX_COMPUTE_WORKGROUP_SIZE_X,
    Limit.MAX_COMPUTE_WORKGROUP_SIZE_Y,
    Limit.MAX_COMPUTE_WORKGROUP_SIZE_Z
  };

  /** After so many pipelines for one set of constants, the next has every check. */
  private static final int MAX_BUILDS = 3;

  /** The entry with one set of constants. Its pipeline is built again when it lacks a check. */
  static final class Pipeline {
    /** The items that a workgroup covers on each axis, in a large dispatch and in a small one. */
    final int[] items = {1, 1, 1};

    final int[] invocations = {1, 1, 1};

    long handle;

    /** The bits of the checks that it makes, which only grow. */
    private int checks;

    private int builds;

    boolean canFail() {
      return (checks & Proof.CHECK_BITS) != 0;
    }
  }

  final Program program;
  final EntryPoint entry;
  final String name;

  /** The number under which it reports faults. */
  final int id;

  /** By binding, in order of group and number; empty unless it can run in slices. */
  final List<Slicing> slicings;

  /** When it first ran after the faults were last fetched; 0 if it has not. */
  long unfetchedSince;

  private final Doubts doubts;
  private final Map<List<Double>, Pipeline> pipelines = new HashMap<>();
  private @Nullable List<Double> lastConstants;
  private @Nullable Pipeline last;

  Kernel(Program program, EntryPoint entry, Proof proof, List<Slicing> slicings) {
    this.slicings = slicings;
    doubts = new Doubts(proof);
    this.program = program;
    this.entry = entry;
    name = program.name + '.' + entry.javaName();
    id = program.context.faults.register(this);
  }

  /** How many numbers tell one invocation from another. */
  int dimensions() {
    Integer indexed = entry.indexDimensions();
    return indexed == null ? 3 : indexed;
  }

  /**
   * A pipeline with each check that this dispatch might fail.
   *
   * @param counts on each axis; null if only the device knows them
   */
  Pipeline pipeline(Bindings bindings, int @Nullable [] counts) {
    Pipeline pipeline = shape(bindings.constants);
    int needed = doubts.of(bindings, counts);
    if (pipeline.handle == 0 || (needed & ~pipeline.checks) != 0) {
      int checks =
          pipeline.builds < MAX_BUILDS ? pipeline.checks | needed : Doubts.all(program.context);
      pipeline.handle = build(bindings.constants, checks);
      pipeline.checks = checks;
      pipeline.builds++;
    }
    return pipeline;
  }

  /** Whether such a dispatch might fail a check, or print. */
  boolean mayFail(Bindings bindings, int[] counts) {
    return program.prints || (doubts.of(bindings, counts) & Proof.CHECK_BITS) != 0;
  }

  @SuppressWarnings("ReferenceEquality") // A change of the constants replaces their list.
  Pipeline shape(List<Double> constants) {
    if (last == null || lastConstants != constants) {
      Pipeline known = pipelines.get(constants);
      if (known == null) {
        known = measure(constants);
        pipelines.put(constants, known);
      }
      last = known;
      lastConstants = constants;
    }
    return last;
  }

  /** Throws unless the device can run such workgroups. */
  private Pipeline measure(List<Double> constants) {
    Context context = program.context;
    Pipeline shape = new Pipeline();
    long invocations = 1;
    for (int axis = 0; axis < 3; axis++) {
      int factor = axis < entry.workgroupSizeFrom().size() ? sizeConstant(axis, constants) : 1;
      invocations *= (long) factor * entry.workgroupSize().get(axis);
      if (entry.indexDimensions() != null) {
        shape.items[axis] = factor * entry.itemsPerWorkgroup().get(axis);
        shape.invocations[axis] = factor * entry.workgroupSize().get(axis);
      }
    }
    long limit = context.device.limit(Limit.MAX_COMPUTE_INVOCATIONS_PER_WORKGROUP);
    if (invocations > limit) {
      throw new IllegalArgumentException(
          name
              + " would have "
              + invocations
              + " invocations in a workgroup, but this device allows "
              + limit);
    }
    // wgpu does not check this limit, and a driver may do anything past it.
    long memory = context.device.limit(Limit.MAX_COMPUTE_WORKGROUP_STORAGE_SIZE);
    if (entry.workgroupMemory() != null && entry.workgroupMemory() > memory) {
      throw new UnsupportedOperationException(
          name
              + " needs "
              + entry.workgroupMemory()
              + " bytes of workgroup memory, but this Gpu has "
              + memory);
    }
    return shape;
  }

  private long build(List<Double> constants, int checks) {
    Context context = program.context;
    long module = program.module(constants, checks);
    ComputePipelineDescriptor descriptor =
        context.device.scratch.begin(ComputePipelineDescriptor.class).label(name);
    descriptor.layout(program.layout).compute().module(module).entryPoint(entry.name());
    return context.keep(
        Wgpu.DEVICE_CREATE_COMPUTE_PIPELINE, descriptor, Wgpu.COMPUTE_PIPELINE_RELEASE);
  }

  private int sizeConstant(int axis, List<Double> constants) {
    List<PipelineConstant> overrides = program.code.reflection.overrides();
    int index = 0;
    while (!overrides.get(index).name().equals(entry.workgroupSizeFrom().get(axis))) {
      index++;
    }
    long size = constants.get(index).longValue();
    long limit = program.context.device.limit(SIZE_LIMITS[axis]);
    if (size < 1 || size > limit) {
      throw new IllegalArgumentException(
          program.name
              + '.'
              + overrides.get(index).javaName()
              + " sizes a workgroup, so it must be from 1 to "
              + limit
              + ", not "
              + size);
    }
    return (int) size;
  }
}
