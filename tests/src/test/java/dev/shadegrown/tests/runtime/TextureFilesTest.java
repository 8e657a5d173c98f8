package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shadegrown.Sampler;
import dev.shadegrown.TexelFormat;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuTexture2D;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.lwjgl.util.ktx.KTX;

final class TextureFilesTest extends OnGpu {
  /** Two lossless pixels: 10, 20, 30, 255 and 40, 50, 60, 70. */
  private static final byte[] WEBP =
      Base64.getDecoder().decode("UklGRiIAAABXRUJQVlA4TBUAAAAvAQAAEA9wCo8reNTjR//BoQIR/Q8A");

  private final Path folder = Scratch.folder();

  private static byte[] bytes(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }

  private static byte[] repeated(int times, int... texel) {
    return new String(bytes(texel), ISO_8859_1).repeat(times).getBytes(ISO_8859_1);
  }

  private static byte[] radiance(String size, int... pixels) {
    String header = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n" + size + "\n";
    return (header + new String(bytes(pixels), ISO_8859_1)).getBytes(ISO_8859_1);
  }

  private Path file(byte[] contents) throws IOException {
    return Files.write(Files.createTempFile(folder, "texture", ""), contents);
  }

  private static GpuTexture2D<TexelFormat<Vec4>> load(byte[] file) {
    return gpu.textures().decode(ByteBuffer.wrap(file));
  }

  private static void unreadable(byte[] file, String cause) {
    refused(UncheckedIOException.class, () -> load(file), "cannot read", cause);
  }

  private static String drawn(GpuTexture2D<TexelFormat<Vec4>> texture) {
    var target = gpu.texture(GpuFormat.RGBA8_UNORM_SRGB, 1, 1);
    var layer = new MaterialTest_LayerGpu(texture, Sampler.NEAREST, 1f);
    gpu.render(target.clear(), pass -> pass.draw(MaterialTest_PaintedGpu.bind(gpu, layer).paint()));
    return pixel(target, 0, 0);
  }

  @Test
  void ktxKeepsItsFormatAndMipLevels() throws IOException {
    for (boolean zlib : new boolean[] {false, true}) {
      KtxFile ktx = new KtxFile(KtxFile.RGBA8_SRGB, 4, 2);
      ktx.zlib = zlib;
      Path file = file(ktx.with(repeated(8, 1, 2, 3, 4), repeated(2, 5, 6, 7, 8)));
      var texture = gpu.textures().of(file);
      assertThat(texture.format()).isEqualTo(GpuFormat.RGBA8_UNORM_SRGB);
      assertThat(texture.mipLevels()).isEqualTo(2);
      assertThat(texture.level(1).read()).isEqualTo(repeated(2, 5, 6, 7, 8));
      assertThat(gpu.texture(file).read()).isEqualTo(repeated(8, 1, 2, 3, 4));
      assertThat(gpu.textures(GpuFormat.BGRA8_UNORM).mipmapped().of(file).level(2).read())
          .isEqualTo(bytes(7, 6, 5, 8));
      assertThat(gpu.textures().mipLevels(1).of(file).mipLevels()).isEqualTo(1);
    }
  }

  @Test
  void compressedBlocksGoInAsTheyAre() throws IOException {
    byte[] red = bytes(0, 0xF8, 0, 0, 0, 0, 0, 0);
    byte[] blue = bytes(0x1F, 0, 0, 0, 0, 0, 0, 0);
    Path file = file(new KtxFile(KtxFile.BC1, 4, 4).with(red, blue));
    var texture = gpu.textures().mipmapped().of(file);
    assertThat(drawn(texture.level(0))).isEqualTo("ffff0000");
    assertThat(drawn(texture.level(1))).isEqualTo("ff0000ff");
    assertThat(gpu.textures().srgb(true).of(file).format().toString())
        .isEqualTo("bc1-rgba-unorm-srgb");
    invalid(() -> gpu.texture(file), "holds bc1-rgba-unorm", "gpu.textures().of(file)");
  }

  @Test
  void formatsThatWebGpuLacksAreWidened() throws IOException {
    KtxFile rgb = new KtxFile(KtxFile.RGB8, 1, 2);
    rgb.metadata = "\22\0\0\0KTXorientation\0ru\0\0\0";
    assertThat(load(rgb.with(bytes(1, 2, 3, 4, 5, 6))).read())
        .isEqualTo(bytes(4, 5, 6, 255, 1, 2, 3, 255));
    assertThat(load(new KtxFile(KtxFile.R16_UNORM, 1, 1).with(bytes(0x34, 0x12))).readFloats())
        .isEqualTo(new float[] {0x1234 / 65535f});
    Path ids = file(new KtxFile(KtxFile.R32_UINT, 1, 1).with(bytes(7, 0, 0, 0)));
    assertThat(gpu.textures(GpuFormat.R32_UINT).of(ids).readInts()).isEqualTo(new int[] {7});
    invalid(() -> gpu.textures().of(ids), "integers of r32uint");
  }

  @Test
  void cubesArraysAndVolumes() throws IOException {
    byte[] texels = new byte[24];
    Path[] faces = new Path[6];
    for (int i = 0; i < 6; i++) {
      texels[4 * i] = (byte) (i + 1);
      faces[i] = folder.resolve(i + ".png");
      load(new KtxFile(KtxFile.RGBA8, 1, 1).with(bytes(i + 1, 0, 0, 0))).save(faces[i]);
    }
    KtxFile cube = new KtxFile(KtxFile.RGBA8, 1, 1);
    cube.faces = 6;
    Path whole = file(cube.with(texels));
    KtxFile volume = new KtxFile(KtxFile.RGBA8, 1, 2);
    volume.depth = 3;
    KtxFile array = new KtxFile(KtxFile.RGBA8, 3, 1);
    array.layers = 2;
    var builder = gpu.textures();
    assertThat(builder.ofCube(faces).read()).isEqualTo(texels);
    assertThat(builder.of2DArray(faces).read()).isEqualTo(texels);
    assertThat(builder.ofCube(whole).read()).isEqualTo(texels);
    assertThat(builder.ofCubeArray(whole, whole).cube(1).read()).isEqualTo(texels);
    assertThat(builder.of3D(file(volume.with(texels))).read()).isEqualTo(texels);
    assertThat(builder.of2DArray(file(array.with(texels))).read()).isEqualTo(texels);
    invalid(() -> builder.of(whole), "holds a cube texture", "ofCube");
    invalid(() -> builder.ofCube(faces[0], faces[1]), "six faces", "given 2");
    faces[3] = file(WEBP);
    invalid(() -> builder.ofCube(faces), "one size", faces[3] + " is 2 x 1");
  }

  @Test
  void zstandardAndBasisUniversal() {
    byte[] green = repeated(64, 0, 255, 0, 255);
    assertThat(
            load(KtxFile.compressed(8, green, texture -> KTX.ktxTexture2_DeflateZstd(texture, 5)))
                .read())
        .isEqualTo(green);
    byte[] basis =
        KtxFile.compressed(8, green, texture -> KTX.ktxTexture2_CompressBasis(texture, 128));
    assertThat(load(basis).format().toString()).isEqualTo("bc7-rgba-unorm-srgb");
    assertThat(drawn(load(basis))).matches("ff0[0-8]f[89a-f]0[0-8]");

    // Zeros in place of its Huffman tables crash the native decoder.
    byte[] damaged = basis.clone();
    ByteBuffer header = ByteBuffer.wrap(damaged).order(ByteOrder.LITTLE_ENDIAN);
    Arrays.fill(damaged, header.getInt(64) + 40, header.getInt(64) + header.getInt(72), (byte) 0);
    unreadable(damaged, "damaged");
    assertThat(gpu.textures(GpuFormat.RGBA8_UNORM).decode(ByteBuffer.wrap(basis)).readFloats()[1])
        .isGreaterThan(0.97f);
  }

  @Test
  void radianceKeepsItsRange() {
    int[] two = {128, 64, 0, 131, 128, 128, 128, 160};
    var flat = load(radiance("-Y 1 +X 2", two));
    assertThat(flat.format()).isEqualTo(GpuFormat.RGBA16_FLOAT);
    assertThat(flat.readFloats()).isEqualTo(new float[] {4, 2, 0, 1, 65504, 65504, 65504, 1});
    var reds = gpu.textures(GpuFormat.R32_FLOAT);
    for (String reversed : List.of("+Y 2 +X 1", "-Y 1 -X 2", "-X 2 -Y 1")) {
      assertThat(reds.decode(ByteBuffer.wrap(radiance(reversed, two))).readFloats())
          .isEqualTo(new float[] {0x1p31f, 4});
    }
    byte[] runs = radiance("-Y 1 +X 8", 2, 2, 0, 8, 134, 1, 2, 2, 3, 136, 0, 136, 0, 136, 136);
    assertThat(reds.decode(ByteBuffer.wrap(runs)).readFloats())
        .isEqualTo(new float[] {1, 1, 1, 1, 1, 1, 2, 3});
    byte[] repeats = radiance("-Y 1 +X 3", 5, 0, 0, 136, 1, 1, 1, 2);
    assertThat(reds.decode(ByteBuffer.wrap(repeats)).readFloats()).isEqualTo(new float[] {5, 5, 5});
  }

  @Test
  void webp() {
    assertThat(gpu.textures().srgb(true).decode(ByteBuffer.wrap(WEBP)).format())
        .isEqualTo(GpuFormat.RGBA8_UNORM_SRGB);
    assertThat(load(WEBP).read()).isEqualTo(bytes(10, 20, 30, 255, 40, 50, 60, 70));
  }

  @Test
  void badFilesNameTheCause() throws IOException {
    byte[] ktx = new KtxFile(KtxFile.RGBA8, 2, 2).with(new byte[16]);
    unreadable(Arrays.copyOf(ktx, 40), "cut short, before the end of its header");
    unreadable(Arrays.copyOf(ktx, ktx.length - 1), "mip level 0");
    unreadable(new KtxFile(KtxFile.RGBA8, 2, 2).with(new byte[12]), "has 12 bytes");
    unreadable(new KtxFile(4, 2, 2).with(new byte[8]), "VkFormat 4");
    unreadable(new KtxFile(KtxFile.RGBA8, 1 << 20, 1 << 20).with(new byte[8]), "1048576 x 1048576");
    unreadable("\u00ABKTX 11\u00BB\r\n\u001A\n".getBytes(ISO_8859_1), "version 1");
    unreadable(radiance("-Y 20000 +X 20000", 1, 2, 3, 4), "cut short");
    unreadable(radiance("-Y 1 +X 8", 2, 2, 0, 8, 137, 1), "do not add up");
    unreadable(radiance("wide"), "not followed by a size");
    unreadable(Arrays.copyOf(WEBP, WEBP.length - 8), "cut short");
  }

  @Test
  void noDamageGivesAnotherException() throws IOException {
    Random random = new Random(19);
    KtxFile zipped = new KtxFile(KtxFile.RGB8, 2, 2);
    zipped.zlib = true;
    byte[] runs = radiance("-Y 1 +X 8", 2, 2, 0, 8, 136, 1, 136, 0, 136, 0, 136, 136);
    int refused = 0;
    for (byte[] whole : List.of(zipped.with(new byte[12], new byte[3]), runs)) {
      for (int i = 0; i < 400; i++) {
        byte[] file = whole.clone();
        file[random.nextInt(file.length)] = (byte) random.nextInt();
        try {
          load(file).close();
        } catch (UncheckedIOException | IllegalArgumentException expected) {
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(300);
  }
}
