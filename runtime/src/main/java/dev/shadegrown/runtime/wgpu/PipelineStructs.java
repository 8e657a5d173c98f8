package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.Enums.VertexFormat;
import dev.shadegrown.runtime.wgpu.Enums.VertexStepMode;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.ColorTargetState;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.DepthStencilState;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.MultisampleState;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.PrimitiveState;
import java.nio.ByteBuffer;

/** The C structs that make shader modules and pipelines. */
public final class PipelineStructs {
  private PipelineStructs() {}

  public static final class ShaderModuleDescriptor extends Struct<ShaderModuleDescriptor> {
    ShaderModuleDescriptor() {
      super(24);
    }

    public <T extends Struct<T>> T newNextInChain(Class<T> type) {
      return point(0, type);
    }

    public ShaderModuleDescriptor label(String value) {
      return putText(8, value);
    }
  }

  public static final class ShaderSourceWgsl extends Struct<ShaderSourceWgsl> {
    ShaderSourceWgsl() {
      super(32, 2);
    }

    /** Takes UTF-8 in a direct buffer, since a shader may not fit the scratch memory. */
    public ShaderSourceWgsl code(ByteBuffer utf8) {
      return putLong(16, Memory.address(utf8)).putLong(24, utf8.capacity());
    }
  }

  public static final class PipelineLayoutDescriptor extends Struct<PipelineLayoutDescriptor> {
    PipelineLayoutDescriptor() {
      super(40);
    }

    public PipelineLayoutDescriptor label(String value) {
      return putText(8, value);
    }

    public PipelineLayoutDescriptor bindGroupLayouts(long[] values) {
      return putLongs(32, values);
    }

    public <T extends Struct<T>> T newNextInChain(Class<T> type) {
      return point(0, type);
    }
  }

  public static final class PipelineLayoutExtras extends Struct<PipelineLayoutExtras> {
    PipelineLayoutExtras() {
      super(32, 0x00030003);
    }

    public PushConstantRange newPushConstantRanges(int count) {
      return pointArray(24, PushConstantRange.class, count);
    }
  }

  public static final class PushConstantRange extends Struct<PushConstantRange> {
    PushConstantRange() {
      super(16);
    }

    public PushConstantRange stages(long value) {
      return putLong(0, value);
    }

    public PushConstantRange end(int value) {
      return putInt(12, value);
    }
  }

  public static final class ComputePipelineDescriptor extends Struct<ComputePipelineDescriptor> {
    ComputePipelineDescriptor() {
      super(80);
    }

    public ComputePipelineDescriptor label(String value) {
      return putText(8, value);
    }

    public ComputePipelineDescriptor layout(long value) {
      return putLong(24, value);
    }

    public ProgrammableStageDescriptor compute() {
      return at(32, ProgrammableStageDescriptor.class);
    }
  }

  public static final class ProgrammableStageDescriptor
      extends Struct<ProgrammableStageDescriptor> {
    ProgrammableStageDescriptor() {
      super(48);
    }

    public ProgrammableStageDescriptor module(long value) {
      return putLong(8, value);
    }

    public ProgrammableStageDescriptor entryPoint(String value) {
      return putText(16, value);
    }
  }

  public static final class RenderPipelineDescriptor extends Struct<RenderPipelineDescriptor> {
    RenderPipelineDescriptor() {
      super(168);
    }

    public RenderPipelineDescriptor label(String value) {
      return putText(8, value);
    }

    public RenderPipelineDescriptor layout(long value) {
      return putLong(24, value);
    }

    public VertexState vertex() {
      return at(32, VertexState.class);
    }

    public PrimitiveState primitive() {
      return at(96, PrimitiveState.class);
    }

    public DepthStencilState newDepthStencil() {
      return point(128, DepthStencilState.class);
    }

    public MultisampleState multisample() {
      return at(136, MultisampleState.class);
    }

    public FragmentState newFragment() {
      return point(160, FragmentState.class);
    }
  }

  public static final class VertexState extends Struct<VertexState> {
    VertexState() {
      super(64);
    }

    public VertexState module(long value) {
      return putLong(8, value);
    }

    public VertexState entryPoint(String value) {
      return putText(16, value);
    }

    public VertexBufferLayout newBuffers(int count) {
      return pointArray(56, VertexBufferLayout.class, count);
    }
  }

  public static final class VertexBufferLayout extends Struct<VertexBufferLayout> {
    VertexBufferLayout() {
      super(32);
    }

    public VertexBufferLayout stepMode(VertexStepMode value) {
      return putEnum(0, value);
    }

    public VertexBufferLayout arrayStride(long value) {
      return putLong(8, value);
    }

    public VertexAttribute newAttributes(int count) {
      return pointArray(24, VertexAttribute.class, count);
    }
  }

  public static final class VertexAttribute extends Struct<VertexAttribute> {
    VertexAttribute() {
      super(24);
    }

    public VertexAttribute format(VertexFormat value) {
      return putEnum(0, value);
    }

    public VertexAttribute offset(long value) {
      return putLong(8, value);
    }

    public VertexAttribute shaderLocation(int value) {
      return putInt(16, value);
    }
  }

  public static final class FragmentState extends Struct<FragmentState> {
    FragmentState() {
      super(64);
    }

    public FragmentState module(long value) {
      return putLong(8, value);
    }

    public FragmentState entryPoint(String value) {
      return putText(16, value);
    }

    public ColorTargetState newTargets(int count) {
      return pointArray(56, ColorTargetState.class, count);
    }
  }
}
