package dev.shadegrown.runtime.compute;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.EntrySchedule;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.internal.Slicing;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.Program;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.device.LruMap;
import dev.shadegrown.runtime.device.Modules;
import dev.shadegrown.runtime.shader.ComputeEntries;
import dev.shadegrown.runtime.transfer.FailureReports;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One compute entry on one device, with a pipeline for each set of constants. */
public final class Kernel implements FailureReports.Source {
  private static final Limit[] SIZE_LIMITS = {
    Limit.MAX_COMPUTE_WORKGROUP_SIZE_X,
    Limit.MAX_COMPUTE_WORKGROUP_SIZE_Y,
    Limit.MAX_COMPUTE_WORKGROUP_SIZE_Z
  };

  /** After so many pipelines for one set of constants, the next has every check. */
  private static final int MAX_BUILDS = 3;

  /**
   * The sets of constants that are remembered; their native pipelines are in the device's cache.
   */
  private static final int MAX_CONSTANT_SETS = 1024;

  /** The entry with one set of constants. Its pipeline is built again when it lacks a check. */
  static final class Pipeline {
    /** The items that a workgroup covers on each axis, in a large dispatch and in a small one. */
    final int[] items = {1, 1, 1};

    final int[] invocations = {1, 1, 1};

    DispatchTimes times = new DispatchTimes();

    /** The flags of its schedule and its specialisation. */
    private Set<VariantFlag> variant = Set.of();

    private Map<Integer, Integer> numbers = Map.of();
    private boolean isScheduled;

    /** Beside the plain code's, the pipelines of the schedules that have been chosen. */
    private @Nullable Pipeline[] scheduled = {};

    private @Nullable Specialisations specialised;

    /** Null until it is first built. */
    private HandleCache.@Nullable Entry built;

    /** The bits of the checks that it makes, which only grow. */
    private int checks;

    private int builds;

    HandleCache.Entry built() {
      return requireNonNull(built);
    }

    boolean isScheduled() {
      return isScheduled;
    }

    boolean canFail() {
      return (checks & Proof.CHECK_BITS) != 0;
    }
  }

  final Program program;
  final int index;
  final EntryPoint entry;
  final String name;

  /** By binding, in order of group and number; empty unless it can run in slices. */
  final List<Slicing> slicings;

  final EntrySchedule schedule;
  final LoopInputs loopInputs;
  final ScheduleSelector schedules;
  private final CheckSelector selector;
  private final int allChecks;
  private final Map<List<Double>, Pipeline> pipelines = new LruMap<>(MAX_CONSTANT_SETS);
  private @Nullable List<Double> lastConstants;
  private @Nullable Pipeline last;

  Kernel(Program program, int index, int allChecks) {
    this.program = program;
    this.allChecks = allChecks;
    this.index = index;
    entry = program.entry(index);
    name = program.name + '.' + entry.javaName();
    RuntimePlan plan = program.code.plan;
    slicings = plan.slicings().get(index);
    schedule = plan.schedules().get(index);
    schedules = new ScheduleSelector(name, schedule, program.device);
    selector = new CheckSelector(plan.proofs().get(index));
    loopInputs = new LoopInputs(program, plan.loops());
  }

  @Override
  public Throwable failure(int site, ByteBuffer operands, int[] invocation) {
    String id =
        Arrays.stream(invocation, 0, dimensions())
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(", "));
    String name = "invocation " + (dimensions() == 1 ? id : "(" + id + ")");
    return program.code.sites.get(site).failure(program.code, operands, name);
  }

  @Override
  public String text(int site, ByteBuffer arguments) {
    return program.code.sites.get(site).text(program.code, arguments);
  }

  int dimensions() {
    return ComputeEntries.dimensions(entry);
  }

  /**
   * A pipeline with each check that this dispatch might fail.
   *
   * @param counts on each axis; null if only the device knows them
   */
  Pipeline pipeline(Bindings bindings, int @Nullable [] counts) {
    Pipeline pipeline = shape(bindings.constants);
    int needed = needed(bindings, counts);
    if (counts != null && schedules.hasChoices() && !program.keepsOrigins) {
      // A schedule has the checks that no dispatch can rule out, and no others.
      int lacks = (Proof.CHECK_BITS & ~Proof.UNPROVED_BIT) | Proof.SHARED_SLOTS_BIT;
      boolean needsPlain = (needed & lacks) != 0;
      int chosen = schedules.choose(selector, bindings, counts, needsPlain);
      if (chosen != ScheduleSelector.PLAIN) {
        pipeline = scheduled(pipeline, chosen, bindings.constants);
      }
      int[] numbers = schedules.constants(chosen, bindings, counts);
      if (numbers != null) {
        pipeline = specialised(pipeline, numbers, bindings.constants);
      }
      schedules.log(chosen, needsPlain, pipeline.variant.contains(VariantFlag.SPECIALISED));
    }
    if (pipeline.built == null || (needed & ~pipeline.checks) != 0) {
      int spare = pipeline.builds < MAX_BUILDS ? 0 : allChecks & ~Proof.SHARED_SLOTS_BIT;
      int checks = pipeline.checks | needed | spare;
      pipeline.built = build(bindings.constants, checks, pipeline);
      pipeline.checks = checks;
      pipeline.builds++;
    } else if (pipeline.built.isReleased()) {
      pipeline.built = build(bindings.constants, pipeline.checks, pipeline);
    }
    // That keeps it in the cache, should the batch end before the dispatch is recorded.
    var _ = pipeline.built.use();
    return pipeline;
  }

  private Pipeline scheduled(Pipeline plain, int position, List<Double> constants) {
    if (plain.scheduled.length == 0) {
      plain.scheduled = new Pipeline[schedules.size() * ScheduleSelector.LANE_CHOICES];
    }
    int slot = position * ScheduleSelector.LANE_CHOICES + schedules.laneBits;
    Pipeline pipeline = plain.scheduled[slot];
    if (pipeline == null) {
      pipeline = measure(constants);
      pipeline.variant = Set.of(schedules.flag(position));
      pipeline.numbers = schedules.byKey(new int[0]);
      pipeline.isScheduled = true;
      plain.scheduled[slot] = pipeline;
    }
    return pipeline;
  }

  /** The form of a pipeline for these numbers, if it has or deserves one; else that pipeline. */
  private Pipeline specialised(Pipeline general, int[] numbers, List<Double> constants) {
    if (general.specialised == null) {
      general.specialised = new Specialisations();
    }
    Pipeline form = general.specialised.find(numbers);
    if (form == null && general.specialised.wants(numbers, schedules.specialisesAtOnce)) {
      form = measure(constants);
      form.variant = new HashSet<>(general.variant);
      form.variant.add(VariantFlag.SPECIALISED);
      form.numbers = schedules.byKey(numbers);
      form.isScheduled = general.isScheduled;
      form.times = general.times;
      general.specialised.add(numbers, form);
    }
    return form == null ? general : form;
  }

  /** Whether such a dispatch might fail a check, or print. */
  boolean mayFail(Bindings bindings, int[] counts) {
    bindings.verify();
    return program.prints || (needed(bindings, counts) & Proof.CHECK_BITS) != 0;
  }

  private int needed(Bindings bindings, int @Nullable [] counts) {
    int nulls = program.keepsOrigins ? Proof.UNPROVED_BIT : 0;
    return (selector.needed(bindings, counts) | nulls) & allChecks;
  }

  @SuppressWarnings("ReferenceEquality") // A change of the constants replaces their list.
  private Pipeline shape(List<Double> constants) {
    if (last == null || lastConstants != constants) {
      Pipeline known = pipelines.get(constants);
      if (known == null) {
        known = measure(constants);
        known.variant = schedules.plain;
        pipelines.put(constants, known);
      }
      last = known;
      lastConstants = constants;
    }
    return last;
  }

  /** Throws unless the device can run such workgroups. */
  private Pipeline measure(List<Double> constants) {
    LogicalDevice device = program.device;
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
    long limit = device.limit(Limit.MAX_COMPUTE_INVOCATIONS_PER_WORKGROUP);
    if (invocations > limit) {
      throw new IllegalArgumentException(
          name
              + " would have "
              + invocations
              + " invocations in a workgroup, but this device allows "
              + limit);
    }
    // wgpu does not check this limit, and a driver may do anything past it.
    long memory = device.limit(Limit.MAX_COMPUTE_WORKGROUP_STORAGE_SIZE);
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

  private HandleCache.Entry build(List<Double> constants, int checks, Pipeline form) {
    LogicalDevice device = program.device;
    List<Object> key =
        List.of(program.id, entry.name(), constants, checks, form.variant, form.numbers);
    HandleCache.Entry known = device.caches.pipelines.find(key);
    if (known != null) {
      return known;
    }
    long module = program.module(constants, checks, form.variant, form.numbers);
    long handle =
        Modules.computePipeline(device.wgpu, name, program.layout(), module, entry.name());
    device.batch.chargeNewObject();
    return device.caches.pipelines.add(key, handle, Wgpu.COMPUTE_PIPELINE_RELEASE);
  }

  private int sizeConstant(int axis, List<Double> constants) {
    List<PipelineConstant> overrides = program.code.reflection.overrides();
    int index = 0;
    while (!overrides.get(index).name().equals(entry.workgroupSizeFrom().get(axis))) {
      index++;
    }
    long size = constants.get(index).longValue();
    long limit = program.device.limit(SIZE_LIMITS[axis]);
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
