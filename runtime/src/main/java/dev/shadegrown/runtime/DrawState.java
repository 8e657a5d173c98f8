package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.CompareFunction;
import dev.shadegrown.runtime.render.PipelineState;
import dev.shadegrown.runtime.render.PipelineState.Colors;
import dev.shadegrown.runtime.render.PipelineState.Depth;
import dev.shadegrown.runtime.render.PipelineState.Shape;
import dev.shadegrown.runtime.render.PipelineState.Stencils;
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
          new Colors(List.of(Blend.NONE), -1, false, -1));

  /** Like {@link #OPAQUE}, with {@link Blend#ALPHA}; depth is tested and not written. */
  public static final DrawState TRANSPARENT = OPAQUE.blend(Blend.ALPHA).depthWrite(false);

  /** Like {@link #OPAQUE}, with {@link Blend#ADD}; depth is tested and not written. */
  public static final DrawState ADDITIVE = OPAQUE.blend(Blend.ADD).depthWrite(false);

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
            requireNonNull(topology, "topology"),
            shape.cull(),
            shape.clockwise(),
            shape.unclipped()));
  }

  /** Returns this state without the triangles that face away. */
  public DrawState cullBack() {
    return with(new Shape(shape.topology(), "Back", shape.clockwise(), shape.unclipped()));
  }

  /** Returns this state without the triangles that face the viewer. */
  public DrawState cullFront() {
    return with(new Shape(shape.topology(), "Front", shape.clockwise(), shape.unclipped()));
  }

  /**
   * Returns this state with clockwise triangles as the front, in place of counter-clockwise ones.
   */
  public DrawState clockwise() {
    return with(new Shape(shape.topology(), shape.cull(), true, shape.unclipped()));
  }

  /**
   * Returns this state with depth clamped, not clipped. It needs {@link
   * Feature#DEPTH_CLIP_CONTROL}.
   */
  public DrawState unclippedDepth() {
    return with(new Shape(shape.topology(), shape.cull(), shape.clockwise(), true));
  }

  /** Returns this state with another depth test. */
  public DrawState depthCompare(CompareFunction compare) {
    return with(
        new Depth(
            requireNonNull(compare, "compare"),
            depth.write(),
            depth.bias(),
            depth.slope(),
            depth.clamp()));
  }

  /** Returns this state with depth written, or only tested. */
  public DrawState depthWrite(boolean write) {
    return with(new Depth(depth.compare(), write, depth.bias(), depth.slope(), depth.clamp()));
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
    return with(new Depth(depth.compare(), depth.write(), steps, slopeScale, clamp));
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
            stencils.readMask(),
            stencils.writeMask()));
  }

  /** Returns this state with only some bits of the stencil compared and written. */
  public DrawState stencilMasks(int read, int write) {
    return with(new Stencils(stencils.front(), stencils.back(), read, write));
  }

  /** Returns this state with one blend for all colour targets, or with one for each. */
  public DrawState blend(Blend first, Blend... others) {
    List<Blend> blends = new ArrayList<>(List.of(first));
    blends.addAll(List.of(others));
    return with(
        new Colors(blends, colors.writeMasks(), colors.alphaToCoverage(), colors.sampleMask()));
  }

  /** Returns this state with only some channels written. */
  public DrawState colorWrite(boolean red, boolean green, boolean blue, boolean alpha) {
    return withWriteMasks(0x11111111 * mask(red, green, blue, alpha));
  }

  /** Returns this state with only some channels of one colour target written, counted from 0. */
  public DrawState colorWrite(int target, boolean red, boolean green, boolean blue, boolean alpha) {
    int shift = 4 * Objects.checkIndex(target, Integer.SIZE / 4);
    return withWriteMasks(
        (colors.writeMasks() & ~(0xF << shift)) | mask(red, green, blue, alpha) << shift);
  }

  private static int mask(boolean red, boolean green, boolean blue, boolean alpha) {
    return (red ? 1 : 0) | (green ? 2 : 0) | (blue ? 4 : 0) | (alpha ? 8 : 0);
  }

  private DrawState withWriteMasks(int masks) {
    return with(new Colors(colors.blends(), masks, colors.alphaToCoverage(), colors.sampleMask()));
  }

  /**
   * Returns this state with alpha deciding how many samples of a multisampled pixel are covered.
   */
  public DrawState alphaToCoverage() {
    return with(new Colors(colors.blends(), colors.writeMasks(), true, colors.sampleMask()));
  }

  /** Returns this state with only those samples of a pixel written whose bits are set. */
  public DrawState sampleMask(int bits) {
    return with(new Colors(colors.blends(), colors.writeMasks(), colors.alphaToCoverage(), bits));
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

  PipelineState state() {
    return new PipelineState(shape, depth, stencils, colors);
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
