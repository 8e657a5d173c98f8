package dev.shadegrown.runtime;

import dev.shadegrown.CompareFunction;
import dev.shadegrown.reflect.BindEntry.SampleType;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupDescriptor;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupLayoutDescriptor;
import dev.shadegrown.runtime.wgpu.Enums.LoadOp;
import dev.shadegrown.runtime.wgpu.Enums.StoreOp;
import dev.shadegrown.runtime.wgpu.Enums.TextureSampleType;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import dev.shadegrown.runtime.wgpu.PassStructs.RenderPassDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.FragmentState;
import dev.shadegrown.runtime.wgpu.PipelineStructs.RenderPipelineDescriptor;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Fills textures by drawing, where WebGPU has no command: mip levels, float depth, and samples. */
final class Blits {
  private static final String COVER =
      """
      struct Point { @builtin(position) at: vec4f, @location(0) @interpolate(flat) slice: u32 }

      @vertex fn cover(@builtin(vertex_index) i: u32, @builtin(instance_index) slice: u32) -> Point {
        return Point(vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0), slice);
      }
      """;

  private record Key(boolean shrink, TextureDim source, GpuFormat<?> format, int samples) {}

  private record Blit(long groupLayout, long pipeline) {}

  private final Context context;
  private final Map<Key, Blit> blits = new HashMap<>();

  Blits(Context context) {
    this.context = context;
  }

  void generateMipmaps(GpuTexture<?> texture) {
    GpuFormat<?> format = texture.format();
    if (texture.mipLevels() == 1) {
      if (texture.memory.shape.mostLevels() > 1 && texture.memory.shape.levels() == 1) {
        throw new IllegalStateException(
            texture + " has one mip level; create it with gpu.textures(format).mipmapped()");
      }
      return;
    }
    if (!format.isColor()
        || format.isInteger()
        || !texture.memory.allows(Usage.TEXTURE_RENDER_ATTACHMENT)) {
      throw new IllegalArgumentException(
          "mip levels of " + format + " cannot be generated; write each level");
    }
    boolean volume = texture.memory.shape.isVolume();
    int layers = texture.range.layers();
    // All layers are read through one view, since lavapipe compiles the shader anew for each layer.
    TextureDim source = volume ? TextureDim.D3 : layers > 1 ? TextureDim.D2_ARRAY : TextureDim.D2;
    Blit blit = blit(new Key(true, source, format, 1));
    for (int level = 1; level < texture.mipLevels(); level++) {
      GpuTexture<?> from = texture.level(level - 1).layers(source, 0, layers);
      GpuTexture<?> to = texture.level(level);
      for (int z = 0; z < to.depthOrLayers(); z++) {
        record(blit, from, volume ? to : to.layers(TextureDim.D2, z, 1), z);
      }
    }
  }

  /** Copies a picture over one of its size, in another colour format. */
  void copy(GpuTexture<?> source, GpuTexture<?> target) {
    record(blit(new Key(false, TextureDim.D2, target.format(), 1)), source, target, 0);
  }

  /** Writes whole layers of a depth or a multisampled texture. */
  void draw(GpuTexture<?> texture, Region region, TextureTransfer.Rows rows, boolean shared) {
    GpuFormat<?> format = texture.format();
    int samples = texture.memory.shape.samples();
    Blit blit = blit(new Key(false, TextureDim.D2, format, samples));
    GpuFormat<?> carrier = format == GpuFormat.DEPTH32_FLOAT ? GpuFormat.R32_FLOAT : format;
    try (GpuTexture<?> source =
        new TextureBuilder<>(context, carrier, 1)
            .allocate(TextureDim.D2, texture.width() * samples, texture.height(), 1, 1)) {
      for (int z = 0; z < region.depth(); z++) {
        int above = z * texture.height();
        new TextureTransfer(source, source.whole())
            .upload(
                (first, count, bytes, stride) -> rows.move(above + first, count, bytes, stride),
                shared);
        record(
            blit,
            source,
            samples > 1 ? texture : texture.layers(TextureDim.D2, region.z() + z, 1),
            0);
      }
    }
  }

  /** Covers a picture or a volume's slice. The shader gets {@code slice} in either case. */
  private void record(Blit blit, GpuTexture<?> source, GpuTexture<?> target, int slice) {
    context.batch.makeRoom(Batch.COMMAND_COST);
    long encoder = context.batch.encoder();
    long from = source.sampledView();
    long to = target.singleLevelView();
    BindGroupDescriptor group =
        context.device.scratch.begin(BindGroupDescriptor.class).label("blit");
    group.layout(blit.groupLayout).newEntries(1).textureView(from);

    long bindGroup =
        context.device.create(Wgpu.DEVICE_CREATE_BIND_GROUP, group, Wgpu.BIND_GROUP_RELEASE);
    RenderPassDescriptor descriptor =
        context.device.scratch.begin(RenderPassDescriptor.class).label("blit");
    if (target.format().isColor()) {
      boolean volume = target.memory.shape.isVolume();
      descriptor
          .newColorAttachments(1)
          .view(to)
          .depthSlice(volume ? slice : -1)
          .loadOp(volume ? LoadOp.LOAD : LoadOp.CLEAR)
          .storeOp(StoreOp.STORE);
    } else {
      descriptor
          .newDepthStencilAttachment()
          .view(to)
          .depthLoadOp(LoadOp.CLEAR)
          .depthStoreOp(StoreOp.STORE);
    }
    long pass = Wgpu.COMMAND_ENCODER_BEGIN_RENDER_PASS.call(encoder, descriptor.address());
    Wgpu.RENDER_PASS_ENCODER_SET_PIPELINE.call(pass, blit.pipeline);
    Wgpu.RENDER_PASS_ENCODER_SET_BIND_GROUP.call(pass, 0, bindGroup, 0, 0);
    Wgpu.RENDER_PASS_ENCODER_DRAW.call(pass, 3, 1, 0, slice);
    Wgpu.RENDER_PASS_ENCODER_END.call(pass);
    Wgpu.RENDER_PASS_ENCODER_RELEASE.call(pass);
    Wgpu.BIND_GROUP_RELEASE.call(bindGroup);
    target.memory.written(false);
  }

  private Blit blit(Key key) {
    Blit blit = blits.get(key);
    if (blit == null) {
      blit = create(key);
      blits.put(key, blit);
    }
    return blit;
  }

  private Blit create(Key key) {
    GpuFormat<?> format = key.format;
    SampleType texel =
        !format.isInteger()
            ? SampleType.UNFILTERABLE_FLOAT
            : format.samplesAs(SampleType.SINT, context.features)
                ? SampleType.SINT
                : SampleType.UINT;
    String scalar = format.scalar().toString();
    String fragment =
        key.shrink ? shrink(key.source) : spread(scalar, format.isColor(), key.samples);
    long module = Modules.compile(context, "blit", COVER + fragment);
    BindGroupLayoutDescriptor group =
        context.device.scratch.begin(BindGroupLayoutDescriptor.class).label("blit");
    group
        .newEntries(1)
        .visibility(2)
        .texture()
        .sampleType(NativeEnum.matching(TextureSampleType.class, texel))
        .viewDimension(TextureMemory.viewDimension(key.source));
    long groupLayout =
        context.keep(Wgpu.DEVICE_CREATE_BIND_GROUP_LAYOUT, group, Wgpu.BIND_GROUP_LAYOUT_RELEASE);
    long layout = Modules.pipelineLayout(context, "blit", new long[] {groupLayout});
    RenderPipelineDescriptor descriptor =
        context.device.scratch.begin(RenderPipelineDescriptor.class).label("blit").layout(layout);
    descriptor.vertex().module(module).entryPoint("cover");
    FragmentState stage = descriptor.newFragment().module(module).entryPoint("fill");
    var targets =
        new TargetFormats(
            format.isColor() ? List.of(format) : List.of(),
            format.isColor() ? null : format,
            key.samples,
            false);
    DrawState state = DrawState.OPAQUE.depthCompare(CompareFunction.ALWAYS);
    state.describe(descriptor, targets, 0);
    state.describeTargets(stage, targets, 1);
    return new Blit(
        groupLayout,
        context.keep(Wgpu.DEVICE_CREATE_RENDER_PIPELINE, descriptor, Wgpu.RENDER_PIPELINE_RELEASE));
  }

  /** Weighs each texel by the area that it shares with the new one, so odd sizes do not drift. */
  private static String shrink(TextureDim source) {
    boolean volume = source == TextureDim.D3;
    return String.format(
        Locale.ROOT,
        """
        @group(0) @binding(0) var source: texture_%s<f32>;

        @fragment fn fill(point: Point) -> @location(0) vec4f {
          let size = vec3f(vec3u(textureDimensions(source)%s));
          let ratio = size / max(floor(size / 2.0), vec3f(1.0));
          let low = vec3f(floor(point.at.xy), %s) * ratio;
          let high = min(low + ratio, size);
          var sum = vec4f();
          for (var z = floor(low.z); z < high.z; z += 1.0) {
            for (var y = floor(low.y); y < high.y; y += 1.0) {
              for (var x = floor(low.x); x < high.x; x += 1.0) {
                let texel = vec3f(x, y, z);
                let share = (min(texel + 1.0, high) - max(texel, low)) / ratio;
                sum += textureLoad(source, vec3u(texel).%s, 0) * (share.x * share.y * share.z);
              }
            }
          }
          return sum;
        }
        """,
        source.toString().replace('-', '_'),
        volume ? "" : ", 1u",
        volume ? "f32(point.slice)" : "0.0",
        volume ? "xyz" : source == TextureDim.D2 ? "xy" : "xy, point.slice");
  }

  /** Takes the samples of each pixel from texels that lie side by side. */
  private static String spread(String scalar, boolean color, int samples) {
    return String.format(
        Locale.ROOT,
        """
        @group(0) @binding(0) var source: texture_2d<%s>;

        @fragment fn fill(point: Point, @builtin(sample_index) index: u32) -> %s {
          return textureLoad(source, vec2u(point.at.xy) * vec2u(%d, 1) + vec2u(index, 0), 0)%s;
        }
        """,
        scalar,
        color ? "@location(0) vec4<" + scalar + ">" : "@builtin(frag_depth) f32",
        samples,
        color ? "" : ".x");
  }
}
