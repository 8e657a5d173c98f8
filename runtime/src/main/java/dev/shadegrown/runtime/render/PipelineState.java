package dev.shadegrown.runtime.render;

import dev.shadegrown.CompareFunction;
import dev.shadegrown.runtime.Blend;
import dev.shadegrown.runtime.Stencil;
import dev.shadegrown.runtime.Topology;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.Enums.BlendFactor;
import dev.shadegrown.runtime.wgpu.Enums.BlendOperation;
import dev.shadegrown.runtime.wgpu.Enums.CullMode;
import dev.shadegrown.runtime.wgpu.Enums.FrontFace;
import dev.shadegrown.runtime.wgpu.Enums.IndexFormat;
import dev.shadegrown.runtime.wgpu.Enums.PrimitiveTopology;
import dev.shadegrown.runtime.wgpu.Enums.StencilOperation;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import dev.shadegrown.runtime.wgpu.PipelineStructs.FragmentState;
import dev.shadegrown.runtime.wgpu.PipelineStructs.RenderPipelineDescriptor;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.BlendComponent;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.BlendState;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.ColorTargetState;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.DepthStencilState;
import dev.shadegrown.runtime.wgpu.RenderStateStructs.StencilFaceState;
import java.util.List;
import java.util.stream.Stream;

/** The fixed-function state of a render pipeline, and how wgpu is told of it. */
public record PipelineState(Shape shape, Depth depth, Stencils stencils, Colors colors) {
  public record Shape(Topology topology, String cull, boolean clockwise, boolean unclipped) {}

  public record Depth(CompareFunction compare, boolean write, int bias, float slope, float clamp) {}

  public record Stencils(Stencil front, Stencil back, int readMask, int writeMask) {}

  /** {@code writeMasks} has four bits for each target, the first target's lowest. */
  public record Colors(
      List<Blend> blends, int writeMasks, boolean alphaToCoverage, int sampleMask) {}

  /** Whether a blend has a factor that stands for the fragment entry's second source. */
  boolean hasSecondSource() {
    return colors.blends.stream()
        .flatMap(blend -> Stream.of(blend.color(), blend.alpha()))
        .flatMap(equation -> Stream.of(equation.source(), equation.destination()))
        .anyMatch(factor -> factor.name().contains("SRC1"));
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
        .mask(colors.sampleMask)
        .alphaToCoverageEnabled(colors.alphaToCoverage && targets.samples() > 1);
    FormatInfo format = targets.depth();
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
      describe(state.stencilFront(), stencils.front);
      describe(state.stencilBack(), stencils.back);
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
              .writeMask(writes ? (colors.writeMasks >> (4 * i)) & 0xF : 0);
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
        BlendState both = target.newBlend();
        describe(both.color(), blend.color());
        describe(both.alpha(), blend.alpha());
      }
    }
  }

  private static void describe(BlendComponent component, Blend.Equation equation) {
    component
        .srcFactor(NativeEnum.matching(BlendFactor.class, equation.source()))
        .operation(NativeEnum.matching(BlendOperation.class, equation.operation()))
        .dstFactor(NativeEnum.matching(BlendFactor.class, equation.destination()));
  }

  private static void describe(StencilFaceState face, Stencil stencil) {
    face.compare(NativeEnum.matching(Enums.CompareFunction.class, stencil.compare()))
        .failOp(NativeEnum.matching(StencilOperation.class, stencil.onFail()))
        .depthFailOp(NativeEnum.matching(StencilOperation.class, stencil.onDepthFail()))
        .passOp(NativeEnum.matching(StencilOperation.class, stencil.onPass()));
  }
}
