package dev.shadegrown;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextureTest {
  @Test
  void imagesComeBackUnchanged() {
    BufferedImage image = new BufferedImage(3, 2, BufferedImage.TYPE_INT_ARGB);
    image.setRGB(2, 1, 0x80FF3300);
    Texture2D<Vec4> texture = Texture2D.fromImage(image);
    assertThat(texture.load(new IVec2(2, 1))).isEqualTo(new Vec4(1, 0.2f, 0, 128 / 255f));
    assertThat(texture.toImage().getRGB(2, 1)).isEqualTo(0x80FF3300);
  }

  @Test
  void eachTypeOfImageIsReadAsAwtReadsIt() {
    for (int type = BufferedImage.TYPE_INT_RGB; type <= BufferedImage.TYPE_BYTE_INDEXED; type++) {
      if (type == BufferedImage.TYPE_BYTE_GRAY || type == BufferedImage.TYPE_USHORT_GRAY) {
        continue;
      }
      // The larger has more pixels than a 16-bit image has colours.
      for (int side : new int[] {3, 257}) {
        BufferedImage image =
            new BufferedImage(side + 3, side + 2, type).getSubimage(2, 1, side, side);
        image.setRGB(
            0, 0, side, side, new Random(type).ints((long) side * side).toArray(), 0, side);
        image.setRGB(1, 1, 0xFF123456);
        assertThat(Texture2D.fromImage(image).toImage().getRGB(0, 0, side, side, null, 0, side))
            .isEqualTo(image.getRGB(0, 0, side, side, null, 0, side));
      }
    }
  }

  @Test
  void mipLevelsAverageByArea() {
    var odd =
        Texture2DArray.of(
                TextureFormat.R32_FLOAT, 5, 1, 2, new float[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
            .withMipmaps();
    assertThat(odd.load(new IVec2(1, 0), 0, 1).x()).isWithin(1e-5f).of(3.2f);
    assertThat(odd.load(IVec2.ZERO, 1, 2).x()).isWithin(1e-5f).of(7);
  }

  @Test
  void srgbIsStoredAsItsNearestCode() {
    int count = 100_000;
    float[] light = new float[4 * count];
    for (int i = 0; i < light.length; i++) {
      light[i] = (float) i / (float) light.length;
    }
    ByteBuffer codes = Texture2D.of(TextureFormat.RGBA8_UNORM_SRGB, count, 1, light).bytes(0);
    double worst = 0;
    for (int i = 0; i < light.length; i++) {
      double curved =
          light[i] <= 0.0031308 ? light[i] * 12.92 : 1.055 * Math.pow(light[i], 1 / 2.4) - 0.055;
      double exact = 255 * (i % 4 == 3 ? light[i] : curved);
      worst = Math.max(worst, Math.abs(Byte.toUnsignedInt(codes.get(i)) - exact));
    }
    assertThat(worst).isWithin(1e-3).of(0.5);
  }

  @Test
  void anisotropyChangesNothingElseAndNeedsLinearFilters() {
    SamplerState state = Sampler.LINEAR.repeat().state();
    assertThat(state.withAnisotropy(16).maxAnisotropy()).isEqualTo(16);
    assertThat(state.withAnisotropy(16).withAnisotropy(1)).isEqualTo(state);
    assertThrows(IllegalArgumentException.class, () -> state.withAnisotropy(0));
    assertThrows(IllegalArgumentException.class, () -> state.withAnisotropy(17));
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> Sampler.NEAREST.state().withAnisotropy(2)))
        .hasMessageThat()
        .contains("LINEAR");
  }

  @Test
  void greyImagesKeepTheirLevels() {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setSample(0, 0, 0, 51);
    assertThat(Texture2D.fromImage(image).load(IVec2.ZERO))
        .isEqualTo(new Vec4(0.2f, 0.2f, 0.2f, 1));
  }

  @Test
  void storesRoundToTheFormatAndStayInside() {
    StorageTexture2D<Rgba16Float> texture = StorageTexture2D.create(Rgba16Float.class, 1, 1);
    texture.store(IVec2.ZERO, new Vec4(2049, -65504, 0x1p-24f, 1e6f));
    texture.store(new IVec2(-1, 1), Vec4.ONE);
    assertThat(texture.toFloats())
        .isEqualTo(new float[] {2048, -65504, 0x1p-24f, Float.POSITIVE_INFINITY});
  }

  @Test
  void wrongDataNamesWhatIsNeeded() {
    assertThat(assertThrows(IllegalArgumentException.class, () -> Texture2D.of(2, 3, new float[6])))
        .hasMessageThat()
        .contains("needs 24 values, 4 for each texel, but got 6");
    assertThat(
            assertThrows(
                IllegalArgumentException.class,
                () -> Texture2D.ofSigned(TextureFormat.R32_UINT, 1, 1, new int[1])))
        .hasMessageThat()
        .contains("is a UVec4, not a IVec4");
    assertThrows(
        IllegalArgumentException.class, () -> StorageTexture2D.create(R32Float.class, 0, 1));
    assertThrows(
        IllegalArgumentException.class,
        () -> StorageTexture2D.create(R32Float.class, 1 << 16, 1 << 16));
    assertThrows(
        IllegalArgumentException.class, () -> NonFilteringSampler.of(Sampler.LINEAR.state()));
  }
}
