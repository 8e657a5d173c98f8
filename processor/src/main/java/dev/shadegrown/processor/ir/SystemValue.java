package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.ir.Type.Scalar;

/** A value that the pipeline gives to an entry or takes from it. Each has its annotation. */
public enum SystemValue {
  /** Only in a declaration: its port is the {@link #GLOBAL_ID}, which lowering maps to items. */
  INDEX("Index", "global_invocation_id", new Type.Vector(Scalar.UINT, 3)),
  GLOBAL_ID("GlobalId", "global_invocation_id", new Type.Vector(Scalar.UINT, 3)),
  LOCAL_ID("LocalId", "local_invocation_id", new Type.Vector(Scalar.UINT, 3)),
  WORKGROUP_ID("WorkgroupId", "workgroup_id", new Type.Vector(Scalar.UINT, 3)),
  NUM_WORKGROUPS("NumWorkgroups", "num_workgroups", new Type.Vector(Scalar.UINT, 3)),
  LOCAL_INDEX("LocalIndex", "local_invocation_index", Scalar.UINT),
  SUBGROUP_SIZE("SubgroupSize", "subgroup_size", Scalar.UINT),
  SUBGROUP_INDEX("SubgroupIndex", "subgroup_invocation_id", Scalar.UINT),
  VERTEX_INDEX("VertexIndex", "vertex_index", Scalar.UINT),
  INSTANCE_INDEX("InstanceIndex", "instance_index", Scalar.UINT),
  /** A vertex output. As a fragment input, its port is the {@link #FRAG_COORD}. */
  CLIP_POSITION("ClipPosition", "position", new Type.Vector(Scalar.FLOAT, 4)),
  FRAG_COORD("FragCoord", "position", new Type.Vector(Scalar.FLOAT, 4)),
  FRONT_FACING("FrontFacing", "front_facing", Scalar.BOOL),
  FRAG_DEPTH("FragDepth", "frag_depth", Scalar.FLOAT),
  SAMPLE_INDEX("SampleIndex", "sample_index", Scalar.UINT),
  SAMPLE_MASK("SampleMask", "sample_mask", Scalar.UINT),
  PRIMITIVE_INDEX("PrimitiveIndex", "primitive_index", Scalar.UINT),
  /** WGSL spells it as a second output at location 0, but no target takes it. */
  BLEND_SOURCE("BlendSource", "blend_src", new Type.Vector(Scalar.FLOAT, 4));

  private final String annotation;
  private final String wgsl;

  @SuppressWarnings("ImmutableEnumChecker") // Types are immutable.
  private final Type type;

  SystemValue(String annotation, String wgsl, Type type) {
    this.annotation = annotation;
    this.wgsl = wgsl;
    this.type = type;
  }

  /** The simple name of its annotation. */
  public String annotation() {
    return annotation;
  }

  /** Its name in WGSL's {@code @builtin}. */
  public String wgsl() {
    return wgsl;
  }

  /** Its type in WGSL. Java may declare it signed, or take only the first components. */
  public Type type() {
    return type;
  }
}
