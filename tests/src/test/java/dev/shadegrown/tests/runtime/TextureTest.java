package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.ivec3;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.IVec2;
import dev.shadegrown.IVec4;
import dev.shadegrown.Index;
import dev.shadegrown.R32Float;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.StorageTexture2D;
import dev.shadegrown.Texture1D;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Texture2DArray;
import dev.shadegrown.Texture3D;
import dev.shadegrown.TextureCube;
import dev.shadegrown.TextureCubeArray;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.UVec4;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.Region;
import dev.shadegrown.runtime.Window;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TextureTest extends OnGpu {
  @Shader
  record Shapes(
      Texture1D<Vec4> row,
      Texture2DArray<UVec4> stack,
      TextureCube<Vec4> cube,
      TextureCubeArray<Vec4> cubes,
      Texture3D<IVec4> volume,
      DepthTexture2D depth,
      Sampler sampler,
      ComparisonSampler compare,
      float[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[0] = row.load(1).x();
      out[1] = (float) (stack.load(ivec2(0, 0), 1).x() & 255);
      out[2] = cube.sampleLevel(sampler, vec3(0f, -1f, 0f), 0f).x();
      out[3] = cubes.sampleLevel(sampler, vec3(0f, 0f, 1f), 1, 0f).x();
      out[4] = (float) volume.load(ivec3(0, 0, 2)).x();
      out[5] = depth.sampleCompareLevel(compare, vec2(0.5f, 0.5f), 0.25f);
    }
  }

  @Shader
  record Twice(Texture2D<Vec4> source, StorageTexture2D<R32Float> target) {
    @ComputeEntry
    void run(@Index IVec2 at) {
      target.store(at, source.load(at).mul(2f).add(target.load(at)));
    }
  }

  private static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  private static float[] counting(int length) {
    float[] values = new float[length];
    for (int i = 0; i < length; i++) {
      values[i] = i;
    }
    return values;
  }

  @Test
  void rowsComeBackPacked() {
    var texture = gpu.texture(Rgba8Unorm.class, 10, 3);
    texture.write(noise(120));
    assertThat(texture.read()).isEqualTo(noise(120));
    texture.write(new Region(9, 2, 1, 1), MemorySegment.ofArray(new byte[] {1, 2, 3, 4}));
    assertThat(texture.read(new Region(9, 2, 1, 1))).isEqualTo(new byte[] {1, 2, 3, 4});
    try (var large = gpu.texture(GpuFormat.RGBA8_UNORM, 2001, 1500)) {
      byte[] bytes = noise(2001 * 1500 * 4);
      large.write(bytes);
      assertThat(Arrays.mismatch(large.readAsync().join(), bytes)).isEqualTo(-1);
    }
    invalid(() -> texture.write(new byte[119]), "120 bytes, not 119");
    refused(IndexOutOfBoundsException.class, () -> texture.read(new Region(5, 0, 6, 1)));
  }

  @Test
  void everyFormatWithBytesRoundTrips() {
    for (TextureFormat format : TextureFormat.values()) {
      try (var texture = gpu.texture(GpuFormat.of(format), 3, 2)) {
        if (format.bytesPerTexel() == 0) {
          invalid(texture::read, format.spelling());
        } else if (format == TextureFormat.DEPTH32_FLOAT) {
          texture.write(new float[] {0, 0.1f, 0.2f, 0.3f, 0.4f, 1});
          assertThat(texture.readFloats()).isEqualTo(new float[] {0, 0.1f, 0.2f, 0.3f, 0.4f, 1});
        } else {
          texture.write(noise(6 * format.bytesPerTexel()));
          assertWithMessage("%s", format)
              .that(texture.read())
              .isEqualTo(noise(6 * format.bytesPerTexel()));
        }
      }
    }
  }

  @Test
  void everyShapeBinds() {
    var halves = gpu.textures(GpuFormat.R16_FLOAT);
    var row = halves.of1D(2);
    row.write(new float[] {0, 11});
    var stack = gpu.textures(GpuFormat.R8_UINT).of2DArray(1, 1, 3);
    stack.layer(2).write(new int[] {200});
    var cubes = halves.ofCubeArray(1, 2);
    cubes.write(counting(12));
    var volume = gpu.textures(GpuFormat.R32_SINT).of3D(1, 1, 3);
    volume.write(new int[] {0, 0, -5});
    var depth = gpu.texture(GpuFormat.DEPTH24_PLUS_STENCIL8, 1, 1);
    gpu.render(depth.clearDepth(0.5), pass -> {});
    GpuBuffer<float[]> out = gpu.buffer(float[].class, 6);
    TextureTest_ShapesGpu.bind(
            gpu,
            row,
            stack.layers(1, 2),
            cubes.cube(1),
            cubes,
            volume,
            depth,
            Sampler.NEAREST,
            ComparisonSampler.LESS,
            out)
        .run(1);
    assertThat(out.read()).isEqualTo(new float[] {11, 200, 9, 10, -5, 1});
    assertThat(cubes.cube(1).face(5).readFloats()).isEqualTo(new float[] {11});
    assertThat(stack.readInts()).isEqualTo(new int[] {0, 0, 200});
  }

  @Test
  void mipLevelsAverageByArea() {
    var odd = gpu.textures(GpuFormat.R32_FLOAT).mipmapped().of2DArray(5, 1, 2);
    odd.write(counting(10));
    odd.generateMipmaps();
    assertThat(odd.level(1).readFloats())
        .usingTolerance(1e-5)
        .containsExactly(0.8, 3.2, 5.8, 8.2)
        .inOrder();
    assertThat(odd.level(2).readFloats()).usingTolerance(1e-5).containsExactly(2, 7).inOrder();
    var volume = gpu.textures(GpuFormat.R16_FLOAT).mipmapped().of3D(2, 2, 4);
    volume.write(counting(16));
    volume.generateMipmaps();
    assertThat(volume.level(1).readFloats()).isEqualTo(new float[] {3.5f, 11.5f});
    var image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, 0xFFFFFF);
    int grey =
        gpu.textures(GpuFormat.RGBA8_UNORM_SRGB).mipmapped().of(image).level(1).read()[0] & 255;
    assertThat(grey).isAnyOf(187, 188);
    invalid(
        () -> gpu.textures(GpuFormat.R8_UINT).mipmapped().of2D(2, 2).generateMipmaps(), "r8uint");
  }

  @Test
  void oneLevelMayBeReadWhileAnotherIsWritten() {
    var chain = gpu.textures(GpuFormat.R32_FLOAT).mipLevels(2).of2D(2, 2);
    chain.write(new float[] {3, 0, 0, 0});
    chain.level(1).write(new float[] {1});
    var twice = TextureTest_TwiceGpu.bind(gpu, chain.level(0), chain.level(1)).run(1, 1);
    assertThat(chain.level(1).readFloats()).isEqualTo(new float[] {7});
    invalid(() -> twice.source(chain).run(1, 1), "Twice.source", "Twice.target");
  }

  @Test
  void anyImageComesBackUnchanged(@TempDir Path folder) throws IOException {
    int[] types = {
      BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_INT_ARGB_PRE, BufferedImage.TYPE_3BYTE_BGR,
      BufferedImage.TYPE_4BYTE_ABGR, BufferedImage.TYPE_BYTE_INDEXED,
          BufferedImage.TYPE_USHORT_565_RGB
    };
    for (int type : types) {
      var whole = new BufferedImage(9, 5, type);
      whole.setRGB(0, 0, 9, 5, new Random(type).ints(45).toArray(), 0, 9);
      BufferedImage image = whole.getSubimage(1, 1, 7, 3);
      for (GpuFormat<?> format :
          List.of(GpuFormat.RGBA8_UNORM, GpuFormat.BGRA8_UNORM_SRGB, GpuFormat.RGBA16_FLOAT)) {
        gpu.textures(format).of(image).save(folder.resolve("new/out.png"));
        assertThat(
                gpu.texture(folder.resolve("new/out.png")).toImage().getRGB(0, 0, 7, 3, null, 0, 7))
            .isEqualTo(image.getRGB(0, 0, 7, 3, null, 0, 7));
      }
    }
    var texture = gpu.texture(GpuFormat.RGBA8_UNORM, 3, 2);
    texture.save(folder.resolve("flat.JPG"));
    assertThat(ImageIO.read(folder.resolve("flat.JPG").toFile()).getWidth()).isEqualTo(3);
    invalid(() -> texture.save(folder.resolve("out.doc")), ".png");
    refused(
        UncheckedIOException.class,
        () -> gpu.texture(folder.resolve("missing.png")),
        "missing.png");
  }

  @Test
  void sixteenBitImagesKeepEveryBit(@TempDir Path folder) throws IOException {
    var heights = new BufferedImage(2, 1, BufferedImage.TYPE_USHORT_GRAY);
    heights.getRaster().setSamples(0, 0, 2, 1, 0, new int[] {1000, 1001});
    Path file = folder.resolve("heights.png");
    ImageIO.write(heights, "png", file.toFile());
    assertThat(gpu.textures(GpuFormat.R32_FLOAT).of(file).readFloats())
        .isEqualTo(new float[] {1000 / 65535f, 1001 / 65535f});
    assertThat(pixel(gpu.texture(file), 0, 0)).isEqualTo("ff040404");
  }

  @Test
  void everyHalfIsReadAndRoundedAsTheJdkDoesIt() {
    short[] halves = new short[1 << 16];
    float[] exact = new float[halves.length];
    for (int i = 0; i < halves.length; i++) {
      halves[i] = (short) i;
      exact[i] = Float.float16ToFloat(halves[i]);
    }
    var texture = gpu.texture(GpuFormat.R16_FLOAT, 256, 256);
    texture.write(MemorySegment.ofArray(halves));
    assertThat(Arrays.mismatch(texture.readFloats(), exact)).isEqualTo(-1);
    for (float share : new float[] {0, 0.499f, 0.5f, 0.501f}) {
      float[] between = new float[exact.length];
      float[] rounded = new float[exact.length];
      for (int i = 1; i < exact.length; i++) {
        between[i] = exact[i - 1] + share * (exact[i] - exact[i - 1]);
        rounded[i] = Float.float16ToFloat(Float.floatToFloat16(between[i]));
      }
      texture.write(between);
      assertThat(Arrays.mismatch(texture.readFloats(), rounded)).isEqualTo(-1);
    }
  }

  @Test
  void largeLayeredTexturesConvertEveryRow() {
    try (var stack = gpu.textures(GpuFormat.RG16_UINT).of2DArray(1001, 2200, 2)) {
      int[] channels = new Random(1).ints(2 * 1001 * 2200 * 2, 0, 1 << 16).toArray();
      stack.write(channels);
      assertThat(Arrays.mismatch(stack.readInts(), channels)).isEqualTo(-1);
      assertThat(stack.layer(1).read()[0]).isEqualTo((byte) channels[channels.length / 2]);
    }
  }

  @Shader
  record Slanted(Texture2D<Vec4> stripes, Sampler sampler, float[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[0] =
          stripes.sampleGrad(sampler, vec2(0.5f / 16, 0.5f), vec2(1f / 16, 0f), vec2(0f, 0.5f)).x();
    }
  }

  @Test
  void anisotropyKeepsStripesThatAreSeenAtASlant() {
    float[] columns = new float[16 * 16];
    for (int i = 0; i < columns.length; i += 2) {
      columns[i] = 1;
    }
    var stripes = gpu.textures(GpuFormat.R8_UNORM).mipmapped().of2D(16, 16);
    stripes.write(columns);
    stripes.generateMipmaps();
    GpuBuffer<float[]> out = gpu.buffer(float[].class, 1);
    var slanted = TextureTest_SlantedGpu.bind(gpu, stripes, Sampler.LINEAR, out).run(1);
    assertThat(out.read()[0]).isWithin(0.02f).of(0.5f);
    slanted.sampler(Sampler.of(Sampler.LINEAR.state().withAnisotropy(16))).run(1);
    assertThat(out.read()[0]).isGreaterThan(0.7f);
  }

  @Test
  void texturesAndBuffersCopyBothWays() {
    for (int width : new int[] {3, 64}) {
      var first = gpu.textures(GpuFormat.R32_FLOAT).of2DArray(width, 2, 2);
      var second = gpu.textures(GpuFormat.R32_FLOAT).of2DArray(width, 2, 2);
      GpuBuffer<float[]> back = gpu.buffer(float[].class, width * 4);
      first.copyFrom(gpu.buffer(counting(width * 4)));
      first.copyTo(second);
      second.copyTo(back);
      assertThat(back.read()).isEqualTo(counting(width * 4));
      first.copyTo(new Region(1, 0, 1, 1), first, 0, 0, 1);
      assertThat(first.layer(1).readFloats()[0]).isEqualTo(1f);
      invalid(() -> first.copyTo(first), "within one layer");
    }
  }

  @Test
  void aFrameIsCopiedIntoATextureOfItsFormat() {
    var kept = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    try (Window window = Window.headless(gpu, 1, 1, 1)) {
      window.loop(
          frame -> {
            gpu.render(frame.clear(1, 0, 0, 1), pass -> {});
            frame.texture().copyTo(kept);
          });
      var deep = gpu.texture(GpuFormat.RGBA16_FLOAT, 1, 1);
      invalid(() -> window.lastFrame().copyTo(deep), "rgba8unorm", "give both one format");
    }
    assertThat(kept.readFloats()).isEqualTo(new float[] {1, 0, 0, 1});
  }

  @Test
  void rowsOfAnyLengthAndDepthsAreCopied() {
    var bytes = gpu.texture(GpuFormat.R8_UINT, 3, 3);
    GpuBuffer<byte[]> back = gpu.buffer(byte[].class, 9);
    bytes.copyFrom(gpu.buffer(noise(9)));
    bytes.copyTo(back);
    assertThat(back.read()).isEqualTo(noise(9));
    for (var format :
        List.of(GpuFormat.DEPTH24_PLUS, GpuFormat.DEPTH24_PLUS_STENCIL8, GpuFormat.DEPTH32_FLOAT)) {
      gpu.texture(format, 2, 2).copyTo(gpu.texture(format, 2, 2));
    }
    var depth = gpu.depthTexture(1, 1);
    var copy = gpu.depthTexture(1, 1);
    gpu.render(depth.clearDepth(0.5), pass -> {});
    depth.copyTo(copy);
    assertThat(copy.readFloats()).isEqualTo(new float[] {0.5f});
  }

  @Test
  void compressedBlocksAreSampled() {
    var blocks = gpu.textures(GpuFormat.compressed("bc1-rgba-unorm")).mipmapped();
    var texture = blocks.of2D(4, 4);
    byte[] red = {0, (byte) 0xF8, 0, 0, 0, 0, 0, 0};
    texture.level(1).write(red);
    assertThat(texture.level(1).read()).isEqualTo(red);
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    gpu.render(
        target.clear(),
        pass ->
            pass.draw(
                TexturedGpu.bind(gpu, texture.level(1), Sampler.LINEAR, 1).vertex().count(3)));
    assertThat(pixel(target, 0, 0)).isEqualTo("ffff0000");
    invalid(() -> blocks.of2D(5, 4), "blocks");
    invalid(() -> gpu.render(texture.clear(), pass -> {}), "cannot render");
    invalid(() -> GpuFormat.compressed("bc9-rgba-unorm"), "bc9");
  }

  @Test
  void aFilteredBindingNamesTheFormatThatItRefuses() {
    try (Gpu plain = Gpu.open(GpuOptions.DEFAULT.without(Feature.FLOAT32_FILTERABLE))) {
      var floats = plain.texture(GpuFormat.R32_FLOAT, 1, 1);
      invalid(
          () -> TexturedGpu.bind(plain, floats, Sampler.LINEAR, 1), "Textured.picture", "r32float");
      TextureTest_TwiceGpu.bind(plain, floats, plain.texture(R32Float.class, 1, 1)).run(1, 1);
    }
  }
}
