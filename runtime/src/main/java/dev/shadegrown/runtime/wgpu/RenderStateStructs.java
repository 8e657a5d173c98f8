package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.Enums.BlendFactor;
import dev.shadegrown.runtime.wgpu.Enums.BlendOperation;
import dev.shadegrown.runtime.wgpu.Enums.CompareFunction;
import dev.shadegrown.runtime.wgpu.Enums.CullMode;
import dev.shadegrown.runtime.wgpu.Enums.FrontFace;
import dev.shadegrown.runtime.wgpu.Enums.IndexFormat;
import dev.shadegrown.runtime.wgpu.Enums.PrimitiveTopology;
import dev.shadegrown.runtime.wgpu.Enums.StencilOperation;
import dev.shadegrown.runtime.wgpu.Enums.TextureFormat;

/** The C structs that hold a render pipeline's fixed-function state. */
public final class RenderStateStructs {
  private RenderStateStructs() {}

  public static final class PrimitiveState extends Struct<PrimitiveState> {
    PrimitiveState() {
      super(32);
    }

    public PrimitiveState topology(PrimitiveTopology value) {
      return putEnum(8, value);
    }

    public PrimitiveState stripIndexFormat(IndexFormat value) {
      return putEnum(12, value);
    }

    public PrimitiveState frontFace(FrontFace value) {
      return putEnum(16, value);
    }

    public PrimitiveState cullMode(CullMode value) {
      return putEnum(20, value);
    }

    public PrimitiveState unclippedDepth(boolean value) {
      return putBoolean(24, value);
    }
  }

  public static final class MultisampleState extends Struct<MultisampleState> {
    MultisampleState() {
      super(24);
    }

    public MultisampleState count(int value) {
      return putInt(8, value);
    }

    public MultisampleState mask(int value) {
      return putInt(12, value);
    }

    public MultisampleState alphaToCoverageEnabled(boolean value) {
      return putBoolean(16, value);
    }
  }

  public static final class DepthStencilState extends Struct<DepthStencilState> {
    DepthStencilState() {
      super(72);
    }

    public DepthStencilState format(TextureFormat value) {
      return putEnum(8, value);
    }

    public DepthStencilState depthWriteEnabled(boolean value) {
      return putBoolean(12, value);
    }

    public DepthStencilState depthCompare(CompareFunction value) {
      return putEnum(16, value);
    }

    public StencilFaceState stencilFront() {
      return at(20, StencilFaceState.class);
    }

    public StencilFaceState stencilBack() {
      return at(36, StencilFaceState.class);
    }

    public DepthStencilState stencilReadMask(int value) {
      return putInt(52, value);
    }

    public DepthStencilState stencilWriteMask(int value) {
      return putInt(56, value);
    }

    public DepthStencilState depthBias(int value) {
      return putInt(60, value);
    }

    public DepthStencilState depthBiasSlopeScale(float value) {
      return putFloat(64, value);
    }

    public DepthStencilState depthBiasClamp(float value) {
      return putFloat(68, value);
    }
  }

  public static final class StencilFaceState extends Struct<StencilFaceState> {
    StencilFaceState() {
      super(16);
    }

    public StencilFaceState compare(CompareFunction value) {
      return putEnum(0, value);
    }

    public StencilFaceState failOp(StencilOperation value) {
      return putEnum(4, value);
    }

    public StencilFaceState depthFailOp(StencilOperation value) {
      return putEnum(8, value);
    }

    public StencilFaceState passOp(StencilOperation value) {
      return putEnum(12, value);
    }
  }

  public static final class ColorTargetState extends Struct<ColorTargetState> {
    ColorTargetState() {
      super(32);
    }

    public ColorTargetState format(TextureFormat value) {
      return putEnum(8, value);
    }

    public BlendState newBlend() {
      return point(16, BlendState.class);
    }

    public ColorTargetState writeMask(long value) {
      return putLong(24, value);
    }
  }

  public static final class BlendState extends Struct<BlendState> {
    BlendState() {
      super(24);
    }

    public BlendComponent color() {
      return at(0, BlendComponent.class);
    }

    public BlendComponent alpha() {
      return at(12, BlendComponent.class);
    }
  }

  public static final class BlendComponent extends Struct<BlendComponent> {
    BlendComponent() {
      super(12);
    }

    public BlendComponent operation(BlendOperation value) {
      return putEnum(0, value);
    }

    public BlendComponent srcFactor(BlendFactor value) {
      return putEnum(4, value);
    }

    public BlendComponent dstFactor(BlendFactor value) {
      return putEnum(8, value);
    }
  }
}
