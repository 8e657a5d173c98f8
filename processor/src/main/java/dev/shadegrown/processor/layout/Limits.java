package dev.shadegrown.processor.layout;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.BindEntry.ResourceKind;
import dev.shadegrown.reflect.Reflection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sums what a shader needs against WebGPU's default limits. */
final class Limits {
  private enum Limit {
    GROUPS("maxBindGroups", 4, "bind groups", "merge some groups"),
    BINDINGS("maxBindingsPerBindGroup", 1000, "binding numbers in a group", "use a lower @Binding"),
    DYNAMIC_UNIFORMS(
        "maxDynamicUniformBuffersPerPipelineLayout",
        8,
        "dynamic uniform buffers",
        "merge some into one record"),
    DYNAMIC_STORAGE(
        "maxDynamicStorageBuffersPerPipelineLayout",
        4,
        "dynamic storage buffers",
        "merge some into one record"),
    TEXTURES("maxSampledTexturesPerShaderStage", 16, "textures in a stage", "use a texture array"),
    SAMPLERS("maxSamplersPerShaderStage", 16, "samplers in a stage", "share samplers"),
    STORAGE_BUFFERS(
        "maxStorageBuffersPerShaderStage",
        8,
        "storage buffers in a stage",
        "merge some arrays into one array of records"),
    STORAGE_TEXTURES(
        "maxStorageTexturesPerShaderStage",
        4,
        "storage textures in a stage",
        "use a StorageTexture2DArray"),
    UNIFORM_BUFFERS(
        "maxUniformBuffersPerShaderStage",
        12,
        "uniform buffers in a stage",
        "merge some into one record"),
    UNIFORM_SIZE(
        "maxUniformBufferBindingSize",
        65536,
        "bytes in a uniform buffer",
        "keep the data in a @Storage buffer"),
    STORAGE_SIZE(
        "maxStorageBufferBindingSize",
        128 << 20,
        "bytes in a storage buffer",
        "use an array with no @Length"),
    VERTEX_BUFFERS(
        "maxVertexBuffers", 8, "vertex buffers", "merge some parameters into one record"),
    ATTRIBUTES(
        "maxVertexAttributes", 16, "vertex attribute locations", "merge scalars into vectors"),
    VERTEX_STRIDE("maxVertexBufferArrayStride", 2048, "bytes in a vertex", "use a smaller @Size"),
    VARYINGS("maxInterStageShaderVariables", 16, "varying locations", "merge scalars into vectors"),
    TARGETS("maxColorAttachments", 8, "colour targets", "draw in two passes"),
    WORKGROUP_MEMORY(
        "maxComputeWorkgroupStorageSize", 16384, "bytes of workgroup memory", "use shorter arrays"),
    SIZE_X("maxComputeWorkgroupSizeX", 256, "invocations along x", "use a smaller workgroupSize"),
    SIZE_Y("maxComputeWorkgroupSizeY", 256, "invocations along y", "use a smaller workgroupSize"),
    SIZE_Z("maxComputeWorkgroupSizeZ", 64, "invocations along z", "use a smaller workgroupSize"),
    INVOCATIONS(
        "maxComputeInvocationsPerWorkgroup",
        256,
        "invocations in a workgroup",
        "use a smaller workgroupSize");

    private final String spelling;
    private final int byDefault;
    private final String what;
    private final String fix;

    Limit(String spelling, int byDefault, String what, String fix) {
      this.spelling = spelling;
      this.byDefault = byDefault;
      this.what = what;
      this.fix = fix;
    }
  }

  /** The most that is needed, and the first place that is past the default. */
  private record Excess(long value, Span at) {}

  private final Map<Limit, Excess> exceeded = new EnumMap<>(Limit.class);
  private final Span shader;

  Limits(ShaderDecl decl, List<BindingSlot> slots, List<EntryInterface> entries) {
    shader = decl.span();
    Map<Limit, Integer> dynamic = new EnumMap<>(Limit.class);
    for (BindingSlot slot : slots) {
      BindEntry entry = slot.entry();
      boolean uniform = entry.resourceKind() == ResourceKind.UNIFORM_BUFFER;
      need(Limit.GROUPS, entry.group() + 1L, at(slot));
      need(Limit.BINDINGS, entry.binding() + 1L, at(slot));
      need(
          uniform ? Limit.UNIFORM_SIZE : Limit.STORAGE_SIZE,
          Objects.requireNonNullElse(entry.minBindingSize(), 0),
          at(slot));
      if (entry.hasDynamicOffset()) {
        count(dynamic, uniform ? Limit.DYNAMIC_UNIFORMS : Limit.DYNAMIC_STORAGE, 1, slot);
      }
    }
    for (Stage stage : Stage.values()) {
      Map<Limit, Integer> sums = new EnumMap<>(Limit.class);
      Lists.filter(slots, slot -> slot.entry().layoutStages().contains(stage))
          .forEach(
              slot ->
                  cost(slot.entry().resourceKind())
                      .forEach((limit, each) -> count(sums, limit, each, slot)));
    }
    entries.forEach(this::add);
  }

  private static Map<Limit, Integer> cost(ResourceKind kind) {
    return switch (kind) {
      case UNIFORM_BUFFER -> Map.of(Limit.UNIFORM_BUFFERS, 1);
      case STORAGE_BUFFER -> Map.of(Limit.STORAGE_BUFFERS, 1);
      case TEXTURE -> Map.of(Limit.TEXTURES, 1);
      case STORAGE_TEXTURE -> Map.of(Limit.STORAGE_TEXTURES, 1);
      case SAMPLER -> Map.of(Limit.SAMPLERS, 1);
      case EXTERNAL_TEXTURE ->
          Map.of(Limit.TEXTURES, 4, Limit.SAMPLERS, 1, Limit.UNIFORM_BUFFERS, 1);
    };
  }

  private void add(EntryInterface entry) {
    Span at = entry.decl().span();
    Workgroups workgroups = entry.workgroups();
    if (workgroups != null) {
      List<Integer> size = workgroups.size();
      need(Limit.SIZE_X, size.get(0), at);
      need(Limit.SIZE_Y, size.get(1), at);
      need(Limit.SIZE_Z, size.get(2), at);
      need(Limit.INVOCATIONS, (long) ((double) size.get(0) * size.get(1) * size.get(2)), at);
      Span last = at;
      for (ShaderDecl.Parameter parameter : entry.decl().parameters()) {
        last =
            parameter.variable().kind() == Variable.Kind.WORKGROUP
                ? parameter.variable().span()
                : last;
      }
      need(Limit.WORKGROUP_MEMORY, entry.workgroupMemory(), last);
      return;
    }
    boolean vertex = entry.decl().stage() == Stage.VERTEX;
    need(vertex ? Limit.ATTRIBUTES : Limit.VARYINGS, locations(entry.inputs()), at);
    need(vertex ? Limit.VARYINGS : Limit.TARGETS, locations(entry.outputs()), at);
    if (!vertex) {
      // These built-ins take the room of a varying each.
      long located = entry.inputs().stream().filter(port -> port.location() != null).count();
      long builtIn =
          entry.inputs().stream()
              .map(Port::system)
              .filter(value -> value != null && value != SystemValue.FRAG_COORD)
              .distinct()
              .count();
      need(Limit.VARYINGS, located + builtIn, at);
    }
    for (VertexSlot slot : entry.vertexSlots()) {
      need(Limit.VERTEX_BUFFERS, slot.reflected().slot() + 1L, slot.parameter().span());
      need(Limit.VERTEX_STRIDE, slot.reflected().arrayStride(), slot.parameter().span());
    }
  }

  private static long locations(List<Port> ports) {
    return ports.stream()
        .mapToLong(port -> Objects.requireNonNullElse(port.location(), -1) + 1L)
        .max()
        .orElse(0);
  }

  private Span at(BindingSlot slot) {
    ShaderDecl.Group group = slot.group();
    return group != null ? group.span() : Layouts.known(slot.variable().span(), shader);
  }

  private void count(Map<Limit, Integer> sums, Limit limit, int each, BindingSlot slot) {
    need(limit, sums.merge(limit, each, Integer::sum), at(slot));
  }

  private void need(Limit limit, long value, Span at) {
    if (value > limit.byDefault) {
      exceeded.merge(
          limit,
          new Excess(value, at),
          (first, later) -> new Excess(Math.max(first.value, later.value), first.at));
    }
  }

  /** Reports each limit that is passed. */
  void refuse(Diagnostics diagnostics) {
    exceeded.forEach(
        (limit, excess) ->
            diagnostics.error(
                InterfaceTag.LIMIT,
                excess.at,
                "this needs "
                    + excess.value
                    + " "
                    + limit.what
                    + (generatedCount(limit) ? ", counting params" : "")
                    + ", and WebGPU promises "
                    + limit.byDefault
                    + " ("
                    + limit.spelling
                    + "); "
                    + limit.fix
                    + ", or mark the shader @RaisedLimits"));
  }

  private static boolean generatedCount(Limit limit) {
    return limit == Limit.GROUPS || limit == Limit.UNIFORM_BUFFERS;
  }

  List<Reflection.Limit> required() {
    return Lists.map(
        exceeded.entrySet(),
        entry ->
            new Reflection.Limit(
                entry.getKey().spelling,
                (int) Math.min(entry.getValue().value, Integer.MAX_VALUE)));
  }
}
