package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.CompareFunction;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.Enums.CullMode;
import dev.shadegrown.runtime.wgpu.Enums.FrontFace;
import dev.shadegrown.runtime.wgpu.Enums.IndexFormat;
import dev.shadegrown.runtime.wgpu.Enums.PrimitiveTopology;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import dev.shadegrown.runtime.wgpu.PipelineStructs.FragmentState;
import dev.shadegrown.runtime.wgpu.PipelineStructs.RenderPipelineDescriptor;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.ColorTargetState;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.DepthStencilState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How triangles become pixels. Immutable: start from a constant. Formats and sample counts are not
 * part of it, since they come from the pass, and what it says of depth counts only if the pass has
 * a depth texture.
 */
public final class DrawState {
  /**
   * Triangle lists with no culling and no blending; nearer fragments pass, and write their depth.
   */
  public static final DrawState OPAQUE =
      new DrawState(
          new Shape(Topology.TRIANGLE_LIST, "None", false, false),
          new Depth(CompareFunction.LESS, true, 0, 0, 0),
          new Stencils(Stencil.NONE, Stencil.NONE, 0xFF, 0xFF),
          new Colors(List.of(Blend.NONE), 0xF, false));

  /** Like {@link #OPAQUE}, with {@link Blend#ALPHA}; depth is tested and not written. */
  public static final DrawState TRANSPARENT = OPAQUE.blend(Blend.ALPHA).depthWrite(false);

  /** Like {@link #OPAQUE}, with {@link Blend#ADD}; depth is tested and not written. */
  public static final DrawState ADDITIVE = OPAQUE.blend(Blend.ADD).depthWrite(false);

  private record Shape(Topology topology, String cull, boolean clockwise, boolean unclipped) {}

  private record Depth(
      CompareFunction compare, boolean write, int bias, float slope, float clamp) {}

  private record Stencils(Stencil front, Stencil back, int readMask, int writeMask) {}

  private record Colors(List<Blend> blends, int writeMask, boolean alphaToCoverage) {}

  private final Shape shape;
  private final Depth depth;
  private final Stencils stencils;
  private final Colors colors;
  private int hash;

  private DrawState(Shape shape, Depth depth, Stencils stencils, Colors colors) {
    this.shape = shape;
    this.depth = depth;
    this.stencils = stencils;
    this.colors = colors;
  }

  /** Returns this state with another topology. */
  public DrawState topology(Topology topology) {
    return with(
        new Shape(
            requireNonNull(topology, "topology"), shape.cull, shape.clockwise, shape.unclipped));
  }

  /** Returns this state without the triangles that face away. */
  public DrawState cullBack() {
    return with(new Shape(shape.topology, "Back", shape.clockwise, shape.unclipped));
  }

  /** Returns this state without the triangles that face the viewer. */
  public DrawState cullFront() {
    return with(new Shape(shape.topology, "Front", shape.clockwise, shape.unclipped));
  }

  /**
   * Returns this state with clockwise triangles as the front, in place of counter-clockwise ones.
   */
  public DrawState clockwise() {
    return with(new Shape(shape.topology, shape.cull, true, shape.unclipped));
  }

  /**
   * Returns this state with depth clamped, not clipped. It needs {@link
   * Feature#DEPTH_CLIP_CONTROL}.
   */
  public DrawState unclippedDepth() {
    return with(new Shape(shape.topology, shape.cull, shape.clockwise, true));
  }

  /** Returns this state with another depth test. */
  public DrawState depthCompare(CompareFunction compare) {
    return with(
        new Depth(
            requireNonNull(compare, "compare"), depth.write, depth.bias, depth.slope, depth.clamp));
  }

  /** Returns this state with depth written, or only tested. */
  public DrawState depthWrite(boolean write) {
    return with(new Depth(depth.compare, write, depth.bias, depth.slope, depth.clamp));
  }

  /** Returns this state with depth neither tested nor written. */
  public DrawState noDepth() {
    return depthCompare(CompareFunction.ALWAYS).depthWrite(false);
  }

  /**
   * Returns this state with depths moved by some of the format's steps, plus a multiple of their
   * slope.
   */
  public DrawState depthBias(int steps, float slopeScale) {
    return depthBias(steps, slopeScale, 0);
  }

  /** Like {@link #depthBias(int, float)}, but by no more than {@code clamp}. */
  public DrawState depthBias(int steps, float slopeScale, float clamp) {
    return with(new Depth(depth.compare, depth.write, steps, slopeScale, clamp));
  }

  /** Returns this state with one stencil test for both sides. */
  public DrawState stencil(Stencil both) {
    return stencil(both, both);
  }

  /** Returns this state with a stencil test for each side. */
  public DrawState stencil(Stencil front, Stencil back) {
    return with(
        new Stencils(
            requireNonNull(front, "front"),
            requireNonNull(back, "back"),
            stencils.readMask,
            stencils.writeMask));
  }

  /** Returns this state with only some bits of the stencil compared and written. */
  public DrawState stencilMasks(int read, int write) {
    return with(new Stencils(stencils.front, stencils.back, read, write));
  }

  /** Returns this state with one blend for all colour targets, or with one for each. */
  public DrawState blend(Blend first, Blend... others) {
    List<Blend> blends = new ArrayList<>(List.of(first));
    blends.addAll(List.of(others));
    return with(new Colors(blends, colors.writeMask, colors.alphaToCoverage));
  }

  /** Returns this state with only some channels written. */
  public DrawState colorWrite(boolean red, boolean green, boolean blue, boolean alpha) {
    int mask = (red ? 1 : 0) | (green ? 2 : 0) | (blue ? 4 : 0) | (alpha ? 8 : 0);
    return with(new Colors(colors.blends, mask, colors.alphaToCoverage));
  }

  /**
   * Returns this state with alpha deciding how many samples of a multisampled pixel are covered.
   */
  public DrawState alphaToCoverage() {
    return with(new Colors(colors.blends, colors.writeMask, true));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DrawState that
        && shape.equals(that.shape)
        && depth.equals(that.depth)
        && stencils.equals(that.stencils)
        && colors.equals(that.colors);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = Objects.hash(shape, depth, stencils, colors);
    }
    return hash;
  }

  @Override
  public String toString() {
    return "DrawState" + List.of(shape, depth, stencils, colors);
  }

  boolean isStrip() {
    return shape.topology == Topology.LINE_STRIP || shape.topology == Topology.TRIANGLE_STRIP;
  }

  /**
   * Fills a pipeline's primitive, depth and multisample states; {@code stripIndexBytes} may be 0.
   */
  void describe(RenderPipelineDescriptor pipeline, TargetFormats targets, int stripIndexBytes) {
    pipeline
        .primitive()
        .topology(NativeEnum.matching(PrimitiveTopology.class, shape.topology))
        .stripIndexFormat(
            stripIndexBytes == 0
                ? IndexFormat.UNDEFINED
                : stripIndexBytes == 2 ? IndexFormat.UINT16 : IndexFormat.UINT32)
        .frontFace(shape.clockwise ? FrontFace.CW : FrontFace.CCW)
        .cullMode(NativeEnum.matching(CullMode.class, shape.cull))
        .unclippedDepth(shape.unclipped);
    pipeline
        .multisample()
        .count(targets.samples())
        .mask(-1)
        .alphaToCoverageEnabled(colors.alphaToCoverage && targets.samples() > 1);
    GpuFormat<?> format = targets.depth();
    boolean stencilled =
        !stencils.front.equals(Stencil.NONE) || !stencils.back.equals(Stencil.NONE);
    if (stencilled && (format == null || !format.hasStencil())) {
      throw new IllegalArgumentException(
          "this state has a stencil test, so the pass needs a texture such as"
              + " depth24plus-stencil8");
    }
    if (format != null) {
      boolean writable = !targets.depthReadOnly();
      DepthStencilState state =
          pipeline
              .newDepthStencil()
              .format(format.nativeFormat)
              .depthWriteEnabled(depth.write && format.hasDepth() && writable)
              .depthCompare(
                  NativeEnum.matching(
                      Enums.CompareFunction.class,
                      format.hasDepth() ? depth.compare : CompareFunction.ALWAYS))
              .depthBias(depth.bias)
              .depthBiasSlopeScale(depth.slope)
              .depthBiasClamp(depth.clamp)
              .stencilReadMask(stencils.readMask)
              .stencilWriteMask(writable ? stencils.writeMask : 0);
      stencils.front.describe(state.stencilFront());
      stencils.back.describe(state.stencilBack());
    }
  }

  /**
   * Fills a fragment stage's targets; {@code written} has a bit for each one that the entry writes.
   */
  void describeTargets(FragmentState stage, TargetFormats targets, int written) {
    int count = targets.colors().size();
    if (colors.blends.size() > 1 && colors.blends.size() != count) {
      throw new IllegalArgumentException(
          "this state has "
              + colors.blends.size()
              + " blends, for a pass with "
              + count
              + " colour targets");
    }
    ColorTargetState first = stage.newTargets(count);
    for (int i = 0; i < count; i++) {
      boolean writes = (written >> i & 1) != 0;
      ColorTargetState target =
          first
              .element(i)
              .format(targets.colors().get(i).nativeFormat)
              .writeMask(writes ? colors.writeMask : 0);
      Blend blend = colors.blends.get(colors.blends.size() == 1 ? 0 : i);
      if (writes && !blend.equals(Blend.NONE)) {
        if (targets.colors().get(i).isInteger()) {
          throw new IllegalArgumentException(
              "target "
                  + i
                  + " is "
                  + targets.colors().get(i)
                  + ", and integers cannot be blended; give it Blend.NONE");
        }
        blend.describe(target.newBlend());
      }
    }
  }

  private DrawState with(Shape other) {
    return new DrawState(other, depth, stencils, colors);
  }

  private DrawState with(Depth other) {
    return new DrawState(shape, other, stencils, colors);
  }

  private DrawState with(Stencils other) {
    return new DrawState(shape, depth, other, colors);
  }

  private DrawState with(Colors other) {
    return new DrawState(shape, depth, stencils, other);
  }
}
