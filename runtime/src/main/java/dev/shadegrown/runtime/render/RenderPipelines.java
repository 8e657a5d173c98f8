package dev.shadegrown.runtime.render;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.VertexLayout;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.DrawChecks;
import dev.shadegrown.runtime.binding.Program;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.device.Modules;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.Enums.VertexStepMode;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import dev.shadegrown.runtime.wgpu.PipelineStructs.FragmentState;
import dev.shadegrown.runtime.wgpu.PipelineStructs.RenderPipelineDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.VertexAttribute;
import dev.shadegrown.runtime.wgpu.PipelineStructs.VertexBufferLayout;
import dev.shadegrown.runtime.wgpu.PipelineStructs.VertexState;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A vertex entry with its bindings and state, and the native pipeline for each kind of pass. */
public final class RenderPipelines {
  /** In place of a fragment entry: the one that the vertex entry feeds. */
  public static final int ANY_FRAGMENT = -2;

  private static final int NO_FRAGMENT = -1;
  private static final int RECENT = 8;

  /** All that tells one native pipeline from another. */
  private record Key(
      long program,
      int vertex,
      List<VertexStreams.Layout> slots,
      int fragment,
      PipelineState state,
      List<Double> constants,
      TargetFormats targets,
      int stripIndexBytes) {}

  /** A native pipeline and what it was made for; {@code checks} is null if no stage has any. */
  record Pipeline(
      List<Double> constants,
      TargetFormats targets,
      int stripIndexBytes,
      HandleCache.Entry built,
      @Nullable DrawChecks checks) {}

  final Bindings bindings;
  final String name;

  final List<VertexStreams.Layout> slots;

  /** Whether the entry is a fragment entry, which covers the target with no vertex entry. */
  final boolean covers;

  /** By slot, as messages name them. */
  final String[] slotNames;

  private Program program;
  private final int vertex;
  private final int fragment;
  private final PipelineState state;
  private final List<Pipeline> recent = new ArrayList<>();
  private @Nullable Set<String> used;
  private @Nullable TargetFormats usedIn;

  public RenderPipelines(Bindings bindings, int vertex, int fragment, PipelineState state) {
    this.bindings = bindings;
    this.vertex = vertex;
    this.fragment = fragment;
    this.state = state;
    program = bindings.program;
    name = program.name + '.' + program.entry(vertex).javaName();
    covers = program.entry(vertex).stage() == Stage.FRAGMENT;

    slots = new ArrayList<>();
    slotNames = new String[program.entry(vertex).vertexBuffers().size()];
    for (VertexLayout slot : program.entry(vertex).vertexBuffers()) {
      slotNames[slots.size()] = name + "'s " + slot.javaName();
      slots.add(new VertexStreams.Layout(slot.arrayStride(), slot.stepMode(), slot.attributes()));
    }
  }

  /** The same entries and state, with other vertex buffers than the entry's parameters give. */
  RenderPipelines(RenderPipelines source, List<VertexStreams.Stream> streams) {
    bindings = source.bindings;
    vertex = source.vertex;
    fragment = source.fragment;
    state = source.state;
    program = source.program;
    name = source.name;
    covers = false;
    slots = streams.stream().map(VertexStreams.Stream::layout).toList();
    slotNames = streams.stream().map(VertexStreams.Stream::name).toArray(String[]::new);
  }

  EntryPoint vertexEntry() {
    return program.entry(vertex);
  }

  /** Goes over to the shader's latest version, and returns that. */
  Program followEdits() {
    bindings.followEdits();
    if (program != bindings.program) {
      program = bindings.program;
      recent.clear();
      used = null;
    }
    return program;
  }

  Codec<?> codec(int slot) {
    return program.code.codec(program.entry(vertex).name() + '.' + slot);
  }

  @SuppressWarnings("ReferenceEquality") // Constants and targets are replaced when they differ.
  Pipeline pipeline(TargetFormats targets, List<Double> constants, int indexBytes) {
    int strip = state.isStrip() ? indexBytes : 0;
    for (int i = 0; i < recent.size(); i++) {
      Pipeline known = recent.get(i);
      if (known.targets == targets
          && known.constants == constants
          && known.stripIndexBytes == strip
          && !known.built.isReleased()) {
        var _ = known.built.use();
        return known;
      }
    }
    Key key =
        new Key(
            program.id,
            vertex,
            slots,
            covers ? vertex : chooseFragment(targets),
            state,
            constants,
            targets,
            strip);
    LogicalDevice device = program.device;
    HandleCache.Entry pipeline = device.caches.pipelines.find(key);
    if (pipeline == null) {
      pipeline = device.caches.pipelines.add(key, create(key), Wgpu.RENDER_PIPELINE_RELEASE);
      device.batch.chargeNewObject();
    }
    if (recent.size() == RECENT) {
      recent.removeFirst();
    }
    recent.add(new Pipeline(constants, targets, strip, pipeline, checksOf(key)));
    return recent.getLast();
  }

  private @Nullable DrawChecks checksOf(Key key) {
    return isChecked(key.vertex) || isChecked(key.fragment) ? program.drawChecks : null;
  }

  private boolean isChecked(int entry) {
    return entry != NO_FRAGMENT && program.drawChecks != null && program.drawChecks.covers(entry);
  }

  private long module(int entry, List<Double> constants) {
    String dualSource = hasBlendSource(program.entry(entry)) ? program.entry(entry).name() : null;
    return isChecked(entry)
        ? requireNonNull(program.drawChecks).module(constants, dualSource)
        : program.drawModule(constants, 0, Set.of(), dualSource);
  }

  /** The names of the bindings that its entries use in such a pass, or with null, in any pass. */
  Set<String> usedBindings(@Nullable TargetFormats targets) {
    if (used == null || !Objects.equals(targets, usedIn)) {
      Set<String> names = new HashSet<>(program.entry(vertex).bindings());
      int chosen = covers ? NO_FRAGMENT : targets == null ? fragment : chooseFragment(targets);
      for (int i = 0; i < program.code.reflection.entries().size(); i++) {
        EntryPoint entry = program.entry(i);
        if (i == chosen
            || (chosen == ANY_FRAGMENT && entry.stage() == Stage.FRAGMENT && feeds(entry))) {
          names.addAll(entry.bindings());
        }
      }
      used = names;
      usedIn = targets;
    }
    return used;
  }

  private int chooseFragment(TargetFormats targets) {
    List<Integer> fed = new ArrayList<>();
    for (int i = 0; i < program.code.reflection.entries().size(); i++) {
      if (program.entry(i).stage() == Stage.FRAGMENT && feeds(program.entry(i))) {
        fed.add(i);
      }
    }
    if (fragment >= 0 && !fed.contains(fragment)) {
      throw new IllegalArgumentException(
          name + " does not give the inputs of " + program.entry(fragment).javaName());
    }
    if (fragment == ANY_FRAGMENT && fed.size() > 1) {
      fed.removeIf(
          i ->
              32 - Integer.numberOfLeadingZeros(written(program.entry(i)))
                  != targets.colors().size());
      if (fed.size() > 1 || (fed.isEmpty() && !targets.colors().isEmpty())) {
        throw new IllegalArgumentException(
            name
                + " feeds several fragment entries; choose one by calling its method on the binder"
                + " first");
      }
    }
    int chosen = fragment != ANY_FRAGMENT ? fragment : fed.isEmpty() ? NO_FRAGMENT : fed.getFirst();
    if (chosen == NO_FRAGMENT && !targets.colors().isEmpty()) {
      throw new IllegalArgumentException(
          name + " has no fragment entry here, so its pass can have no colour target");
    }
    return chosen;
  }

  private boolean feeds(EntryPoint candidate) {
    List<EntryPoint.Port> outputs = program.entry(vertex).outputs();
    return candidate.inputs().stream()
        .filter(input -> input.location() != null)
        .allMatch(input -> outputs.stream().anyMatch(output -> same(input, output)));
  }

  private static boolean same(EntryPoint.Port input, EntryPoint.Port output) {
    return Objects.equals(input.location(), output.location())
        && input.type() == output.type()
        && input.components() == output.components()
        && Objects.equals(input.interpolation(), output.interpolation())
        && Objects.equals(input.sampling(), output.sampling());
  }

  /** A bit for each colour target that a fragment entry writes. */
  private static int written(EntryPoint entry) {
    int mask = 0;
    for (EntryPoint.Port output : entry.outputs()) {
      mask |= output.location() == null ? 0 : 1 << output.location();
    }
    return mask;
  }

  private long create(Key key) {
    LogicalDevice device = program.device;
    long module = key.fragment == NO_FRAGMENT ? 0 : module(key.fragment, key.constants);
    long vertexModule = covers ? fullScreenModule() : module(vertex, key.constants);
    DrawChecks checks = checksOf(key);
    long layout = checks == null ? program.drawLayout(0) : checks.layout();
    RenderPipelineDescriptor descriptor =
        device.scratch.begin(RenderPipelineDescriptor.class).label(name).layout(layout);
    VertexState stage =
        descriptor
            .vertex()
            .module(vertexModule)
            .entryPoint(covers ? FullScreenTriangle.ENTRY : program.entry(vertex).name());
    VertexBufferLayout buffers = stage.newBuffers(slots.size());
    for (int i = 0; i < slots.size(); i++) {
      describe(buffers.element(i), slots.get(i));
    }
    state.describe(descriptor, key.targets, key.stripIndexBytes);
    if (key.fragment != NO_FRAGMENT) {
      EntryPoint entry = program.entry(key.fragment);
      checkOutputs(entry, key.targets.colors());
      FragmentState fragmentStage =
          descriptor.newFragment().module(module).entryPoint(entry.name());
      state.describeTargets(fragmentStage, key.targets, written(entry));
    }
    return device.wgpu.create(
        Wgpu.DEVICE_CREATE_RENDER_PIPELINE, descriptor, Wgpu.RENDER_PIPELINE_RELEASE);
  }

  private long fullScreenModule() {
    LogicalDevice device = program.device;
    String wgsl = FullScreenTriangle.wgsl(name, program.entry(vertex));
    HandleCache.Entry module = device.caches.modules.find(wgsl);
    if (module == null) {
      module =
          device.caches.modules.add(
              wgsl, Modules.compile(device.wgpu, name, wgsl), Wgpu.SHADER_MODULE_RELEASE);
    }
    return module.use();
  }

  private static boolean hasBlendSource(EntryPoint entry) {
    return entry.outputs().stream().anyMatch(port -> "blend_src".equals(port.builtin()));
  }

  private void checkOutputs(EntryPoint entry, List<FormatInfo> colors) {
    String writer = program.name + '.' + entry.javaName();
    boolean dual = hasBlendSource(entry);
    if (dual ? colors.size() != 1 || !state.hasSecondSource() : state.hasSecondSource()) {
      throw new IllegalArgumentException(
          writer
              + (dual
                  ? " gives a @BlendSource, so it needs one colour target, and a Blend with a SRC1"
                      + " factor"
                  : " gives no @BlendSource for the SRC1 factors of its Blend; add one to its"
                      + " result"));
    }
    for (EntryPoint.Port output : entry.outputs()) {
      Integer target = output.location();
      if (target == null || colors.isEmpty()) {
        continue;
      }
      if (target >= colors.size()) {
        throw new IllegalArgumentException(
            writer
                + " writes more colours than the "
                + colors.size()
                + " that this pass has targets for");
      }
      FormatInfo format = colors.get(target);
      int channels = requireNonNull(format.plain).channels();
      if (output.type() != format.scalar() || output.components() < channels) {
        throw new IllegalArgumentException(
            writer
                + " returns "
                + output.components()
                + " x "
                + output.type()
                + " for target "
                + target
                + ", but "
                + format
                + " takes "
                + channels
                + " x "
                + format.scalar()
                + "; change the result's type or the target's format");
      }
    }
  }

  private static void describe(VertexBufferLayout buffer, VertexStreams.Layout slot) {
    int count = slot.attributes().size();
    buffer
        .stepMode(NativeEnum.matching(VertexStepMode.class, slot.stepMode()))
        .arrayStride(slot.stride());
    VertexAttribute first = buffer.newAttributes(count);
    for (int i = 0; i < count; i++) {
      VertexLayout.Input input = slot.attributes().get(i);
      first
          .element(i)
          .format(NativeEnum.matching(Enums.VertexFormat.class, input.format()))
          .offset(input.offset())
          .shaderLocation(input.shaderLocation());
    }
  }
}
