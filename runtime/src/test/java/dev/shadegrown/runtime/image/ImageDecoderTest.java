package dev.shadegrown.runtime.image;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.runtime.image.FileBytes.encode;
import static dev.shadegrown.runtime.image.FileBytes.filled;
import static dev.shadegrown.runtime.image.FileBytes.little;
import static dev.shadegrown.runtime.image.FileBytes.tiff;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.internal.ImageSource;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a texture gets from each kind of file. */
final class ImageDecoderTest {
  private static final int COLOUR = 262;
  private static final int ORIENTATION = 274;
  private static final int SAMPLES = 277;
  private static final int EXTRA = 338;
  private static final int FORMAT = 339;

  /** The texels of an {@code rgba32float} texture. */
  private static float[] texels(byte[] file) throws IOException {
    BufferedImage image = ImageDecoder.decode(file);
    float[] texels = new float[4 * image.getWidth() * image.getHeight()];
    ByteBuffer bytes = little(4 * texels.length);
    new ImageSource(image, TextureFormat.RGBA32_FLOAT)
        .read(0, image.getHeight(), bytes, 16 * image.getWidth());
    bytes.asFloatBuffer().get(texels);
    return texels;
  }

  /** The channels, out of {@code most}. */
  private static int[] levels(byte[] file, int most) throws IOException {
    float[] texels = texels(file);
    return IntStream.range(0, texels.length).map(i -> Math.round(texels[i] * most)).toArray();
  }

  private static void assertStartsNear(byte[] file, int... expected) throws IOException {
    int[] levels = levels(file, 255);
    for (int i = 0; i < expected.length; i++) {
      assertThat(levels[i]).isWithin(2).of(expected[i]);
    }
  }

  private static void assertRefused(byte[] file, String cause) {
    assertThat(assertThrows(IOException.class, () -> ImageDecoder.decode(file)))
        .hasMessageThat()
        .contains(cause);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8, 16})
  void aTransparentGreyHasNoAlphaAtEveryDepth(int bits) throws IOException {
    int white = (1 << bits) - 1;
    byte[] whiteThenBlack =
        Arrays.copyOf(
            ByteBuffer.allocate(4).putInt(white << (32 - bits)).array(), Math.max(1, bits / 4));
    assertThat(levels(FileBytes.greyPng(bits, 2, white, whiteThenBlack), 255))
        .isEqualTo(new int[] {255, 255, 255, 0, 0, 0, 0, 255});
    assertThat(levels(FileBytes.greyPng(bits, 2, 0, whiteThenBlack), 255))
        .isEqualTo(new int[] {255, 255, 255, 255, 0, 0, 0, 0});
  }

  @Test
  void aProfileLeavesTheValuesOfAJpegAlone() throws IOException {
    byte[] linear = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
    byte[] plain = encode(filled(8, 8, 0x804020), "jpeg", "");
    assertStartsNear(
        FileBytes.withSegment(plain, 0xFFE2, "ICC_PROFILE\0\1\1", linear), 128, 64, 32);
  }

  @ParameterizedTest
  @CsvSource({"8, LZW", "16, LZW", "16, Deflate", "16, PackBits"})
  void aTiffWithAProfileKeepsEveryBit(int bits, String compression) throws IOException {
    var space =
        new ICC_ColorSpace(
            ICC_Profile.getInstance(ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData()));
    var model =
        new ComponentColorModel(
            space,
            false,
            false,
            Transparency.OPAQUE,
            bits == 8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT);
    var image = new BufferedImage(model, model.createCompatibleWritableRaster(1, 1), false, null);
    int most = (1 << bits) - 1;
    int[] values = {0x1234 & most, 0x5678 & most, 1, most};
    image.getRaster().setPixel(0, 0, values);
    assertThat(levels(encode(image, "tiff", compression), most)).isEqualTo(values);
  }

  @Test
  void sixteenBitDifferencesAreAddedUp() throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var deflater = new DeflaterOutputStream(packed)) {
      deflater.write(little(4).putShort((short) 4660).putShort((short) 300).array());
    }
    int[] levels = levels(tiff(2, 1, 16, Map.of(259, 8, 317, 2), packed.toByteArray()), 65535);
    assertThat(List.of(levels[0], levels[4])).containsExactly(4660, 4960).inOrder();
  }

  @Test
  void floatsAndWideIntegersKeepTheirRange() throws IOException {
    assertThat(
            texels(
                tiff(
                    2, 1, 32, Map.of(FORMAT, 3), little(8).putFloat(1234.5f).putFloat(-2).array())))
        .isEqualTo(new float[] {1234.5f, 1234.5f, 1234.5f, 1, -2, -2, -2, 1});
    assertThat(texels(tiff(1, 1, 64, Map.of(FORMAT, 3), little(8).putDouble(-7.25).array()))[0])
        .isEqualTo(-7.25f);
    assertThat(
            texels(
                tiff(
                    1,
                    1,
                    16,
                    Map.of(FORMAT, 3),
                    little(2).putShort(Float.floatToFloat16(9.5f)).array()))[0])
        .isEqualTo(9.5f);
    assertThat(texels(tiff(1, 1, 32, Map.of(), little(4).putInt(0xC0000000).array()))[0])
        .isEqualTo(0.75f);
    assertThat(
            levels(
                tiff(1, 1, 16, Map.of(FORMAT, 2), little(2).putShort((short) -400).array()), 32767)[
                0])
        .isEqualTo(-400);
  }

  @Test
  void anExtraChannelIsAlphaOnlyIfTheFileSaysSo() throws IOException {
    byte[] pixel = {10, 20, 30, 51};
    assertStartsNear(
        tiff(1, 1, 8, Map.of(COLOUR, 2, SAMPLES, 4, EXTRA, 0), pixel), 10, 20, 30, 255);
    assertStartsNear(
        tiff(1, 1, 8, Map.of(COLOUR, 2, SAMPLES, 4, EXTRA, 1), pixel), 50, 100, 150, 51);
    assertStartsNear(tiff(1, 1, 8, Map.of(COLOUR, 2, SAMPLES, 4, EXTRA, 2), pixel), 10, 20, 30, 51);
  }

  @Test
  void inksBecomeRgb() throws IOException {
    byte[] inks = {0, 127, -1, 127};
    assertStartsNear(tiff(1, 1, 8, Map.of(COLOUR, 5, SAMPLES, 4), inks), 128, 64, 0, 255);
    var raster = new BufferedImage(1, 1, BufferedImage.TYPE_4BYTE_ABGR).getRaster();
    raster.setPixel(0, 0, new int[] {0, 127, 255, 127});
    byte[] jpeg = encode(new IIOImage(raster, null, null), "jpeg", "");
    assertStartsNear(tiff(1, 1, 8, Map.of(COLOUR, 5, SAMPLES, 4, 259, 7), jpeg), 128, 64, 0, 255);
    // A JPEG file of its own holds the complement of each ink.
    assertStartsNear(jpeg, 0, 63, 127, 255);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 3, 123456", "2, 3, 321654", "3, 3, 654321", "4, 3, 456123",
    "5, 2, 142536", "6, 2, 415263", "7, 2, 635241", "8, 2, 362514"
  })
  void aTiffIsTurnedUpright(int orientation, int width, String rows) throws IOException {
    byte[] file = tiff(3, 2, 8, Map.of(ORIENTATION, orientation), new byte[] {1, 2, 3, 4, 5, 6});
    assertThat(ImageDecoder.decode(file).getWidth()).isEqualTo(width);
    int[] levels = levels(file, 255);
    assertThat(IntStream.range(0, 6).map(i -> levels[4 * i]).toArray())
        .isEqualTo(rows.chars().map(digit -> digit - '0').toArray());
  }

  @Test
  void aGifsFrameLiesOnItsCanvas() throws IOException {
    ByteBuffer file =
        ByteBuffer.wrap(encode(filled(2, 2, 0xFF0000), "gif", "")).order(ByteOrder.LITTLE_ENDIAN);
    int descriptor = 13 + (6 << (file.get(10) & 7));
    while (file.get(descriptor) != ',') {
      descriptor++;
    }
    file.putShort(6, (short) 8)
        .putShort(8, (short) 6)
        .putShort(descriptor + 1, (short) 3)
        .putShort(descriptor + 3, (short) 1);
    BufferedImage image = ImageDecoder.decode(file.array());
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(8, 6).inOrder();
    assertThat(image.getRGB(2, 2, 4, 1, null, 0, 4))
        .isEqualTo(new int[] {0, 0xFFFF0000, 0xFFFF0000, 0});
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 9})
  void anInterlacedGifKeepsItsRows(int height) throws IOException {
    var image = new BufferedImage(1, height, BufferedImage.TYPE_BYTE_INDEXED);
    image.getRaster().setPixels(0, 0, 1, height, IntStream.range(1, height + 1).toArray());
    assertThat(ImageDecoder.decode(encode(image, "gif", "")).getRGB(0, 0, 1, height, null, 0, 1))
        .isEqualTo(image.getRGB(0, 0, 1, height, null, 0, 1));
  }

  @Test
  void aBmpsMasksSelectItsChannels() throws IOException {
    int[] oneBitAlpha = {0x7C00, 0x3E0, 0x1F, 0x8000};
    for (int[] header : new int[][] {{40, 6}, {56, 3}, {108, 3}, {124, 3}}) {
      assertThat(levels(FileBytes.bmp(header[0], header[1], 16, oneBitAlpha, 0xFC00, 0x001F), 255))
          .isEqualTo(new int[] {255, 0, 0, 255, 0, 0, 255, 0});
    }
    assertThat(levels(FileBytes.bmp(40, 3, 16, oneBitAlpha, 0, 0), 255)[3]).isEqualTo(255);
    int[] tenBits = {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000};
    assertThat(levels(FileBytes.bmp(124, 3, 32, tenBits, 0x40000001, -1), 1023))
        .isEqualTo(new int[] {1, 0, 0, 341, 1023, 1023, 1023, 1023});
  }

  @Test
  void whatCannotBeReadRightIsRefusedWithTheCause() {
    byte[] pixels = new byte[16];
    assertRefused(tiff(1, 1, 32, Map.of(FORMAT, 2), pixels), "signed 32-bit");
    assertRefused(tiff(1, 1, 64, Map.of(FORMAT, 6), pixels), "complex");
    assertRefused(tiff(1, 1, 6, Map.of(), pixels), "6 bits");
    assertRefused(tiff(1, 1, 8, Map.of(COLOUR, 0, SAMPLES, 2, EXTRA, 2), pixels), "inverted grey");
    assertRefused(tiff(1, 1, 8, Map.of(259, 50000), pixels), "Compression");
    assertRefused(tiff(60000, 60000, 8, Map.of(), pixels), "60000 x 60000");
    assertRefused(new byte[0], "no PNG");
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "gif", "bmp", "tiff"})
  void aFileThatIsCutShortIsRefused(String format) throws IOException {
    var noise = new BufferedImage(64, 64, BufferedImage.TYPE_3BYTE_BGR);
    noise.setRGB(0, 0, 64, 64, new Random(1).ints(64 * 64).toArray(), 0, 64);
    byte[] file = encode(noise, format, "");
    for (int tenths = 1; tenths < 10; tenths++) {
      assertRefused(
          Arrays.copyOf(file, file.length * tenths / 10),
          format.equals("gif") || tenths < 5 ? "" : "cut short");
    }
  }
}
