package dev.shadegrown.runtime.resource;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.Region;
import dev.shadegrown.runtime.device.Batch;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.device.Modules;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupDescriptor;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupLayoutDescriptor;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.Enums.CullMode;
import dev.shadegrown.runtime.wgpu.Enums.FrontFace;
import dev.shadegrown.runtime.wgpu.Enums.LoadOp;
import dev.shadegrown.runtime.wgpu.Enums.PrimitiveTopology;
import dev.shadegrown.runtime.wgpu.Enums.StoreOp;
import dev.shadegrown.runtime.wgpu.Enums.TextureSampleType;
import dev.shadegrown.runtime.wgpu.PassStructs.RenderPassDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.FragmentState;
import dev.shadegrown.runtime.wgpu.PipelineStructs.RenderPipelineDescriptor;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.Locale;

/** Fills textures by drawing, where WebGPU has no command: mip levels, float depth, and samples. */
public final class Blits {
  private static final String VERTEX_STAGE =
      """
      struct Point { @builtin(position) at: vec4f, @location(0) @interpolate(flat) slice: u32 }

      @vertex fn cover(@builtin(vertex_index) i: u32, @builtin(instance_index) slice: u32) -> Point {
        return Point(vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0), slice);
      }
      """;

  private record Key(boolean shrink, TextureDim source, FormatInfo format, int samples) {}

  private Blits() {}

  public static void generateMipmaps(TextureView texture) {
    FormatInfo format = texture.format();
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
    Key blit = new Key(true, source, format, 1);
    for (int level = 1; level < texture.mipLevels(); level++) {
      TextureView from = texture.level(level - 1).layers(source, 0, layers);
      TextureView to = texture.level(level);
      for (int z = 0; z < to.depthOrLayers(); z++) {
        record(blit, from, volume ? to : to.layers(TextureDim.D2, z, 1), z);
      }
    }
  }

  /** Copies a picture over one of its size, in another colour format. */
  public static void copy(TextureView source, TextureView target) {
    record(new Key(false, TextureDim.D2, target.format(), 1), source, target, 0);
  }

  /** Writes whole layers of a depth or a multisampled texture. */
  public static void draw(
      TextureView texture, Region region, TextureTransfer.Rows rows, boolean shared) {
    FormatInfo format = texture.format();
    int samples = texture.memory.shape.samples();
    Key blit = new Key(false, TextureDim.D2, format, samples);
    FormatInfo staged =
        format.plain == TextureFormat.DEPTH32_FLOAT
            ? FormatInfo.of(TextureFormat.R32_FLOAT)
            : format;
    var shape =
        new TextureMemory.Shape(
            TextureDim.D2, texture.width() * samples, texture.height(), 1, 1, 1);
    TextureView source = TextureView.create(texture.transfers, staged, shape);
    try {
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
    } finally {
      source.memory.close();
    }
  }

  /** Covers a picture or a volume's slice. The shader gets {@code slice} in either case. */
  private static void record(Key blit, TextureView source, TextureView target, int slice) {
    LogicalDevice device = source.memory.device;
    device.batch.makeRoom(Batch.COMMAND_COST);
    long layout = groupLayout(device, blit);
    long pipeline = pipeline(device, blit, layout);
    long encoder = device.batch.encoder();
    long from = source.sampledView();
    long to = target.singleLevelView();
    BindGroupDescriptor group = device.scratch.begin(BindGroupDescriptor.class).label("blit");
    group.layout(layout).newEntries(1).textureView(from);

    long bindGroup =
        device.wgpu.create(Wgpu.DEVICE_CREATE_BIND_GROUP, group, Wgpu.BIND_GROUP_RELEASE);
    RenderPassDescriptor descriptor =
        device.scratch.begin(RenderPassDescriptor.class).label("blit");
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
    Wgpu.RENDER_PASS_ENCODER_SET_PIPELINE.call(pass, pipeline);
    Wgpu.RENDER_PASS_ENCODER_SET_BIND_GROUP.call(pass, 0, bindGroup, 0, 0);
    Wgpu.RENDER_PASS_ENCODER_DRAW.call(pass, 3, 1, 0, slice);
    Wgpu.RENDER_PASS_ENCODER_END.call(pass);
    Wgpu.RENDER_PASS_ENCODER_RELEASE.call(pass);
    Wgpu.BIND_GROUP_RELEASE.call(bindGroup);
    target.memory.derivedFrom(source.memory.lineage, false);
  }

  private static long groupLayout(LogicalDevice device, Key key) {
    HandleCache.Entry entry = device.caches.layouts.find(key);
    if (entry == null) {
      TextureSampleType texel =
          switch (key.format.scalar()) {
            case I32 -> TextureSampleType.SINT;
            case U32 -> TextureSampleType.UINT;
            default -> TextureSampleType.UNFILTERABLE_FLOAT;
          };
      BindGroupLayoutDescriptor group =
          device.scratch.begin(BindGroupLayoutDescriptor.class).label("blit");
      group
          .newEntries(1)
          .visibility(2)
          .texture()
          .sampleType(texel)
          .viewDimension(TextureMemory.viewDimension(key.source));
      long handle =
          device.wgpu.create(
              Wgpu.DEVICE_CREATE_BIND_GROUP_LAYOUT, group, Wgpu.BIND_GROUP_LAYOUT_RELEASE);
      entry = device.caches.layouts.add(key, handle, Wgpu.BIND_GROUP_LAYOUT_RELEASE);
    }
    return entry.use();
  }

  private static long pipeline(LogicalDevice device, Key key, long groupLayout) {
    HandleCache.Entry entry = device.caches.pipelines.find(key);
    if (entry == null) {
      String scalar = key.format.scalar().toString();
      String fragment =
          key.shrink ? shrink(key.source) : spread(scalar, key.format.isColor(), key.samples);
      long module = Modules.compile(device.wgpu, "blit", VERTEX_STAGE + fragment);
      long layout = Modules.pipelineLayout(device.wgpu, "blit", new long[] {groupLayout}, 0, 0);
      try {
        entry =
            device.caches.pipelines.add(
                key, create(device, key, layout, module), Wgpu.RENDER_PIPELINE_RELEASE);
      } finally {
        Wgpu.PIPELINE_LAYOUT_RELEASE.call(layout);
        Wgpu.SHADER_MODULE_RELEASE.call(module);
      }
    }
    return entry.use();
  }

  private static long create(LogicalDevice device, Key key, long layout, long module) {
    RenderPipelineDescriptor descriptor =
        device.scratch.begin(RenderPipelineDescriptor.class).label("blit").layout(layout);
    descriptor.vertex().module(module).entryPoint("cover");
    descriptor
        .primitive()
        .topology(PrimitiveTopology.TRIANGLE_LIST)
        .frontFace(FrontFace.CCW)
        .cullMode(CullMode.NONE);
    descriptor.multisample().count(key.samples).mask(-1);
    FragmentState stage = descriptor.newFragment().module(module).entryPoint("fill");
    if (key.format.isColor()) {
      stage.newTargets(1).format(key.format.nativeFormat).writeMask(0xF);
    } else {
      descriptor
          .newDepthStencil()
          .format(key.format.nativeFormat)
          .depthWriteEnabled(true)
          .depthCompare(Enums.CompareFunction.ALWAYS);
    }
    return device.wgpu.create(
        Wgpu.DEVICE_CREATE_RENDER_PIPELINE, descriptor, Wgpu.RENDER_PIPELINE_RELEASE);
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
