package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.Enums.LoadOp;
import dev.shadegrown.runtime.wgpu.Enums.StoreOp;
import dev.shadegrown.runtime.wgpu.Enums.TextureFormat;

/** The C structs that begin command encoders, passes and bundles. */
public final class PassStructs {
  private PassStructs() {}

  public static final class CommandEncoderDescriptor extends Struct<CommandEncoderDescriptor> {
    CommandEncoderDescriptor() {
      super(24);
    }

    public CommandEncoderDescriptor label(String value) {
      return putText(8, value);
    }
  }

  public static final class ComputePassDescriptor extends Struct<ComputePassDescriptor> {
    ComputePassDescriptor() {
      super(32);
    }

    public ComputePassDescriptor label(String value) {
      return putText(8, value);
    }

    public PassTimestampWrites newTimestampWrites() {
      return point(24, PassTimestampWrites.class);
    }
  }

  /** The timestamp writes of a compute pass and of a render pass, which have one layout. */
  public static final class PassTimestampWrites extends Struct<PassTimestampWrites> {
    PassTimestampWrites() {
      super(16);
    }

    public PassTimestampWrites querySet(long value) {
      return putLong(0, value);
    }

    public PassTimestampWrites beginningOfPassWriteIndex(int value) {
      return putInt(8, value);
    }

    public PassTimestampWrites endOfPassWriteIndex(int value) {
      return putInt(12, value);
    }
  }

  public static final class RenderPassDescriptor extends Struct<RenderPassDescriptor> {
    RenderPassDescriptor() {
      super(64);
    }

    public RenderPassDescriptor label(String value) {
      return putText(8, value);
    }

    public RenderPassColorAttachment newColorAttachments(int count) {
      return pointArray(32, RenderPassColorAttachment.class, count);
    }

    public RenderPassDepthStencilAttachment newDepthStencilAttachment() {
      return point(40, RenderPassDepthStencilAttachment.class);
    }

    public RenderPassDescriptor occlusionQuerySet(long value) {
      return putLong(48, value);
    }

    public PassTimestampWrites newTimestampWrites() {
      return point(56, PassTimestampWrites.class);
    }
  }

  public static final class RenderPassColorAttachment extends Struct<RenderPassColorAttachment> {
    RenderPassColorAttachment() {
      super(72);
    }

    public RenderPassColorAttachment view(long value) {
      return putLong(8, value);
    }

    public RenderPassColorAttachment depthSlice(int value) {
      return putInt(16, value);
    }

    public RenderPassColorAttachment resolveTarget(long value) {
      return putLong(24, value);
    }

    public RenderPassColorAttachment loadOp(LoadOp value) {
      return putEnum(32, value);
    }

    public RenderPassColorAttachment storeOp(StoreOp value) {
      return putEnum(36, value);
    }

    public Color clearValue() {
      return at(40, Color.class);
    }
  }

  public static final class RenderPassDepthStencilAttachment
      extends Struct<RenderPassDepthStencilAttachment> {
    RenderPassDepthStencilAttachment() {
      super(40);
    }

    public RenderPassDepthStencilAttachment view(long value) {
      return putLong(0, value);
    }

    public RenderPassDepthStencilAttachment depthLoadOp(LoadOp value) {
      return putEnum(8, value);
    }

    public RenderPassDepthStencilAttachment depthStoreOp(StoreOp value) {
      return putEnum(12, value);
    }

    public RenderPassDepthStencilAttachment depthClearValue(float value) {
      return putFloat(16, value);
    }

    public RenderPassDepthStencilAttachment depthReadOnly(boolean value) {
      return putBoolean(20, value);
    }

    public RenderPassDepthStencilAttachment stencilLoadOp(LoadOp value) {
      return putEnum(24, value);
    }

    public RenderPassDepthStencilAttachment stencilStoreOp(StoreOp value) {
      return putEnum(28, value);
    }

    public RenderPassDepthStencilAttachment stencilClearValue(int value) {
      return putInt(32, value);
    }

    public RenderPassDepthStencilAttachment stencilReadOnly(boolean value) {
      return putBoolean(36, value);
    }
  }

  public static final class Color extends Struct<Color> {
    Color() {
      super(32);
    }

    public Color r(double value) {
      return putDouble(0, value);
    }

    public Color g(double value) {
      return putDouble(8, value);
    }

    public Color b(double value) {
      return putDouble(16, value);
    }

    public Color a(double value) {
      return putDouble(24, value);
    }
  }

  public static final class RenderBundleEncoderDescriptor
      extends Struct<RenderBundleEncoderDescriptor> {
    RenderBundleEncoderDescriptor() {
      super(56);
    }

    public RenderBundleEncoderDescriptor label(String value) {
      return putText(8, value);
    }

    public RenderBundleEncoderDescriptor colorFormats(int[] values) {
      return putInts(32, values);
    }

    public RenderBundleEncoderDescriptor depthStencilFormat(TextureFormat value) {
      return putEnum(40, value);
    }

    public RenderBundleEncoderDescriptor sampleCount(int value) {
      return putInt(44, value);
    }

    public RenderBundleEncoderDescriptor depthReadOnly(boolean value) {
      return putBoolean(48, value);
    }

    public RenderBundleEncoderDescriptor stencilReadOnly(boolean value) {
      return putBoolean(52, value);
    }
  }
}
