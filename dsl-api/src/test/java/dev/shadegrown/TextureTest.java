package dev.shadegrown;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.awt.image.BufferedImage;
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
    for (int type = BufferedImage.TYPE_INT_RGB; type <= BufferedImage.TYPE_USHORT_555_RGB; type++) {
      BufferedImage image = new BufferedImage(5, 4, type).getSubimage(1, 1, 3, 2);
      image.setRGB(2, 1, 0x80FF3310);
      assertThat(Texture2D.fromImage(image).toImage().getRGB(0, 0, 3, 2, null, 0, 3))
          .isEqualTo(image.getRGB(0, 0, 3, 2, null, 0, 3));
    }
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
