package dev.shadegrown.runtime.binding;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.FailureBuffer;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.transfer.FailureReports;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupDescriptor;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupEntry;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupLayoutDescriptor;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupLayoutEntry;
import dev.shadegrown.runtime.wgpu.Enums.BufferBindingType;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The checks of one shader's vertex and fragment entries on one device: which entries get them, and
 * the bind group through which those report. {@link FailureBuffer} describes that group.
 */
public final class DrawChecks implements FailureReports.Source {
  /** The size of the uniform that describes a draw. */
  public static final int UNIFORM_BYTES = 16;

  private final Program program;
  private final LogicalDevice device;
  private final boolean[] checked;

  /** The bits of the checks that are on. */
  private final int bits;

  /** WebGPU's bits of the stages that see the group. */
  private int visibility;

  private HandleCache.@Nullable Entry group;

  DrawChecks(Program program, boolean allowed) {
    this.program = program;
    device = program.device;
    bits =
        (allowed && program.code.hasAssertions() ? Proof.UNPROVED_BIT : 0)
            | (device.traits.mayLimitLoops() ? Proof.LOOP_LIMIT_BIT : 0);
    checked = new boolean[program.code.reflection.entries().size()];
    Map<String, List<String>> unchecked = new LinkedHashMap<>();
    for (int i = 0; i < checked.length; i++) {
      EntryPoint entry = program.entry(i);
      if (entry.stage() != Stage.COMPUTE
          && (program.code.plan.proofs().get(i).bits() & bits) != 0) {
        String lack = lack(entry.stage());
        checked[i] = lack == null;
        if (lack == null) {
          visibility |= entry.stage() == Stage.VERTEX ? 1 : 2;
        } else {
          unchecked.computeIfAbsent(lack, _ -> new ArrayList<>()).add(entry.javaName());
        }
      }
    }
    unchecked.forEach(
        (lack, entries) ->
            System.err.printf(
                "Shadegrown: %s draws with no checks in %s, since this Gpu lacks %s%n",
                program.name, String.join(", ", entries), lack));
  }

  private @Nullable String lack(Stage stage) {
    if (stage == Stage.VERTEX && !device.features.contains(Feature.VERTEX_WRITABLE_STORAGE)) {
      return "the feature " + Feature.VERTEX_WRITABLE_STORAGE;
    }
    if (program.groups.length >= device.limit(Limit.MAX_BIND_GROUPS)) {
      return "room for one more bind group";
    }
    int uniforms = 0;
    int dynamicUniforms = 0;
    for (BindGroupLayout layout : program.groups) {
      for (LayoutEntry slot : layout.slots) {
        boolean uniform = slot.isBuffer() && slot.entry.access() == null;
        uniforms += uniform && slot.entry.layoutStages().contains(stage) ? 1 : 0;
        dynamicUniforms += uniform && slot.dynamic ? 1 : 0;
      }
    }
    boolean fits =
        program.storageBuffers(stage) < device.limit(Limit.MAX_STORAGE_BUFFERS_PER_SHADER_STAGE)
            && uniforms < device.limit(Limit.MAX_UNIFORM_BUFFERS_PER_SHADER_STAGE)
            && dynamicUniforms
                < device.limit(Limit.MAX_DYNAMIC_UNIFORM_BUFFERS_PER_PIPELINE_LAYOUT);
    return fits ? null : "room for two more buffers";
  }

  /** Whether an entry runs with checks. */
  public boolean covers(int entry) {
    return checked[entry];
  }

  /** Whether any does. */
  public boolean coversAny() {
    return visibility != 0;
  }

  public boolean prints() {
    return program.prints && (bits & Proof.UNPROVED_BIT) != 0;
  }

  /** The module of the entries that it covers. */
  public long module(List<Double> constants, @Nullable String dualSource) {
    return program.drawModule(constants, bits, Set.of(VariantFlag.CHECKED_DRAWS), dualSource);
  }

  /** The pipeline layout, which is good until the batch ends. */
  public long layout() {
    return program.drawLayout(groupLayout());
  }

  /** The number of the group. */
  public int groupNumber() {
    return program.groups.length;
  }

  /** The bind group, whose one dynamic offset finds the uniform in the batch's ring. */
  public long bindGroup() {
    if (group == null || group.isReleased()) {
      Object key = List.of(DrawChecks.class, visibility);
      HandleCache.Entry known = device.caches.bindGroups.find(key);
      group =
          known != null
              ? known
              : device.caches.bindGroups.add(key, createBindGroup(), Wgpu.BIND_GROUP_RELEASE);
    }
    return group.use();
  }

  private long createBindGroup() {
    BufferMemory failures = program.transfers.failureReports.memory();
    long layout = groupLayout();
    BindGroupDescriptor descriptor =
        device.scratch.begin(BindGroupDescriptor.class).label("checks").layout(layout);
    BindGroupEntry first = descriptor.newEntries(2);
    first.binding(0).buffer(failures.handle).size(failures.bytes());
    first.element(1).binding(1).buffer(device.batch.ring.memory.handle).size(UNIFORM_BYTES);
    return device.wgpu.create(Wgpu.DEVICE_CREATE_BIND_GROUP, descriptor, Wgpu.BIND_GROUP_RELEASE);
  }

  private long groupLayout() {
    Object key = List.of(DrawChecks.class, visibility);
    HandleCache.Entry cached = device.caches.layouts.find(key);
    if (cached == null) {
      BindGroupLayoutDescriptor descriptor =
          device.scratch.begin(BindGroupLayoutDescriptor.class).label("checks");
      BindGroupLayoutEntry first = descriptor.newEntries(2);
      first.binding(0).visibility(visibility).buffer().type(BufferBindingType.STORAGE);
      first
          .element(1)
          .binding(1)
          .visibility(visibility)
          .buffer()
          .type(BufferBindingType.UNIFORM)
          .hasDynamicOffset(true);
      long handle =
          device.wgpu.create(
              Wgpu.DEVICE_CREATE_BIND_GROUP_LAYOUT, descriptor, Wgpu.BIND_GROUP_LAYOUT_RELEASE);
      cached = device.caches.layouts.add(key, handle, Wgpu.BIND_GROUP_LAYOUT_RELEASE);
    }
    return cached.use();
  }

  @Override
  public Throwable failure(int site, ByteBuffer operands, int[] invocation) {
    String name =
        invocation[2] == FailureBuffer.PIXEL
            ? "pixel (" + invocation[0] + ", " + invocation[1] + ")"
            : "vertex " + invocation[0] + " of instance " + invocation[1];
    return program.code.sites.get(site).failure(program.code, operands, name);
  }

  @Override
  public String text(int site, ByteBuffer arguments) {
    return program.code.sites.get(site).text(program.code, arguments);
  }
}
