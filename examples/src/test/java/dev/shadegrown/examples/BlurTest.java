package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Cpu;
import dev.shadegrown.Rgba16Float;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.StorageTexture2D;
import dev.shadegrown.Texture2D;
import dev.shadegrown.testkit.Command;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BlurTest extends OnGpu {
  private static final int WIDE = 37;
  private static final int HIGH = 23;

  @TempDir Path folder;

  /** Noise and hard edges are the worst case for rounding. */
  private static BufferedImage noise(int type, int width, int height) {
    BufferedImage image = new BufferedImage(width, height, type);
    image.setRGB(
        0, 0, width, height, new Random(type).ints(width * (long) height).toArray(), 0, width);
    return image;
  }

  private Path write(BufferedImage image, String kind) throws IOException {
    Path file = folder.resolve("my photo." + kind);
    assertThat(ImageIO.write(image, kind, file.toFile())).isTrue();
    return file;
  }

  @Test
  void matchesTheJvmWithinOneLevelForEveryKindOfFile() throws IOException {
    for (int type :
        List.of(
            BufferedImage.TYPE_INT_RGB,
            BufferedImage.TYPE_INT_ARGB,
            BufferedImage.TYPE_BYTE_GRAY,
            BufferedImage.TYPE_USHORT_GRAY,
            BufferedImage.TYPE_BYTE_INDEXED,
            BufferedImage.TYPE_BYTE_BINARY)) {
      assertBlursAsTheJvm(write(noise(type, WIDE, HIGH), "png"));
    }
    assertBlursAsTheJvm(write(noise(BufferedImage.TYPE_INT_RGB, WIDE, HIGH), "jpg"));
    assertBlursAsTheJvm(write(noise(BufferedImage.TYPE_BYTE_GRAY, 1, HIGH), "jpg"));
    assertBlursAsTheJvm(write(noise(BufferedImage.TYPE_INT_ARGB, 1, 1), "png"));
  }

  /** {@code -Dshadegrown.photos=FOLDER} tries real photographs in place of the mesh's picture. */
  @Test
  void matchesTheJvmOnPictures() throws IOException {
    LitMesh.render(gpu, WIDTH, HEIGHT).save(folder.resolve("mesh.jpg"));
    try (Stream<Path> files =
        Files.list(Path.of(System.getProperty("shadegrown.photos", folder.toString())))) {
      files.forEach(BlurTest::assertBlursAsTheJvm);
    }
  }

  private static void assertBlursAsTheJvm(Path file) {
    var photo = gpu.texture(file);
    int width = photo.width();
    int height = photo.height();
    float[] weights = Blur.gaussian(2);
    var half = StorageTexture2D.create(Rgba16Float.class, width, height);
    var blurred = StorageTexture2D.create(Rgba8Unorm.class, width, height);
    Cpu.run(new Blur.Across(weights, Texture2D.fromImage(photo.toImage()), half), width, height);
    Cpu.run(
        new Blur.Down(weights, Texture2D.of(width, height, half.toFloats()), blurred),
        width,
        height);
    assertWithMessage("%s", file)
        .that(Pixels.shareBeyond(1, Blur.blur(gpu, photo, 2).toImage(), blurred.toImage()))
        .isEqualTo(0.0);
  }

  @Test
  void aPointSpreadsAsAGaussianAndTransparentColourDoesNotBleed() {
    BufferedImage image = new BufferedImage(WIDE, HIGH, BufferedImage.TYPE_INT_ARGB);
    int[] hiddenGreen = new int[WIDE * HIGH];
    Arrays.fill(hiddenGreen, 0x0000FF00);
    image.setRGB(0, 0, WIDE, HIGH, hiddenGreen, 0, WIDE);
    image.setRGB(20, 10, 0xFFFF0000);
    BufferedImage blurred = Blur.blur(gpu, gpu.texture(image), 1).toImage();
    for (int x = 18; x <= 22; x++) {
      int alpha =
          (int) Math.round(255 * Math.exp(-0.5 * ((x - 20) * (x - 20) + 1)) / (2 * Math.PI));
      assertThat(Pixels.distance(blurred.getRGB(x, 11), alpha << 24 | 0xFF0000)).isAtMost(1);
    }
  }

  @Test
  void greyFilesKeepTheirLevels() throws IOException {
    for (int type : List.of(BufferedImage.TYPE_BYTE_GRAY, BufferedImage.TYPE_USHORT_GRAY)) {
      BufferedImage grey = new BufferedImage(1, 1, type);
      grey.getRaster().setSample(0, 0, 0, type == BufferedImage.TYPE_BYTE_GRAY ? 0x40 : 0x4040);
      assertThat(Blur.blur(gpu, gpu.texture(write(grey, "png")), 2).toImage().getRGB(0, 0))
          .isEqualTo(0xFF404040);
    }
  }

  @Test
  void cmykIsInkOnWhitePaper() throws IOException {
    WritableRaster inks = new BufferedImage(1, 1, BufferedImage.TYPE_4BYTE_ABGR).getRaster();
    // JPEG files hold the complement of each ink.
    inks.setPixel(0, 0, new int[] {255, 128, 0, 128});
    Path file = folder.resolve("inks.jpg");
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpg").next();
    try (var out = ImageIO.createImageOutputStream(file.toFile())) {
      writer.setOutput(out);
      writer.write(new IIOImage(inks, null, null));
    }
    assertThat(Pixels.distance(gpu.texture(file).toImage().getRGB(0, 0), 0xFF804000)).isAtMost(2);
  }

  @Test
  void aFileThatIsCutShortIsRefused() throws IOException {
    for (String kind : List.of("jpg", "png")) {
      Path file = write(noise(BufferedImage.TYPE_INT_RGB, 200, 200), kind);
      Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 3000));
      assertThat(assertThrows(UncheckedIOException.class, () -> gpu.texture(file)))
          .hasMessageThat()
          .contains(file.toString());
    }
  }

  @Test
  void exifOrientationIsApplied() throws IOException {
    // For each orientation, where EXIF says that the first and the last stored pixel of the top row
    // belong.
    int right = WIDE - 1;
    int low = HIGH - 1;
    int[][] places = {
      {0, 0, right, 0},
      {right, 0, 0, 0},
      {right, low, 0, low},
      {0, low, right, low},
      {0, 0, 0, right},
      {low, 0, low, right},
      {low, right, low, 0},
      {0, right, 0, 0}
    };
    for (String kind : List.of("jpg", "png")) {
      Path file = write(noise(BufferedImage.TYPE_INT_RGB, WIDE, HIGH), kind);
      BufferedImage stored = ImageIO.read(file.toFile());
      byte[] plain = Files.readAllBytes(file);
      for (int orientation = 1; orientation <= 8; orientation++) {
        BufferedImage upright =
            gpu.texture(Files.write(file, withOrientation(plain, kind, orientation))).toImage();
        int[] place = places[orientation - 1];
        assertThat(upright.getWidth()).isEqualTo(orientation < 5 ? WIDE : HIGH);
        assertThat(upright.getRGB(place[0], place[1])).isEqualTo(stored.getRGB(0, 0));
        assertThat(upright.getRGB(place[2], place[3])).isEqualTo(stored.getRGB(right, 0));
      }
    }
  }

  private static byte[] withOrientation(byte[] file, String kind, int orientation) {
    boolean intel = orientation % 2 == 0;
    ByteBuffer tiff =
        ByteBuffer.allocate(26).order(intel ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    tiff.putShort((short) (intel ? 0x4949 : 0x4D4D)).putShort((short) 42).putInt(8);
    tiff.putShort((short) 1)
        .putShort((short) 0x0112)
        .putShort((short) 3)
        .putInt(1)
        .putShort((short) orientation);
    boolean jpeg = kind.equals("jpg");
    int head = jpeg ? 20 : 33;
    ByteBuffer out = ByteBuffer.allocate(file.length + (jpeg ? 36 : 38)).put(file, 0, head);
    if (jpeg) {
      out.putShort((short) 0xFFE1)
          .putShort((short) 34)
          .put("Exif\0\0".getBytes(US_ASCII))
          .put(tiff.array());
    } else {
      out.putInt(26).put("eXIf".getBytes(US_ASCII)).put(tiff.array());
      var check = new CRC32();
      check.update(out.array(), head + 4, 30);
      out.putInt((int) check.getValue());
    }
    return out.put(file, head, file.length - head).array();
  }

  @Test
  void theProgramWritesItsResultOrSaysWhyNot() throws IOException {
    Path in = write(noise(BufferedImage.TYPE_INT_ARGB, WIDE, HIGH), "png");
    Command.java(Blur.class.getName(), in).in(folder).run().succeeded();
    assertThat(Pixels.of(ImageIO.read(folder.resolve("blurred.png").toFile())))
        .isEqualTo(Pixels.of(Blur.blur(gpu, gpu.texture(in), 4).toImage()));

    Command.Result refused =
        Command.java(
                Blur.class.getName(), Files.writeString(folder.resolve("text.jpg"), "no picture"))
            .in(folder)
            .run();
    assertThat(refused.exit()).isEqualTo(1);
    assertThat(refused.err()).containsMatch("Blur: cannot read .*text.jpg.*no PNG, JPEG");
  }
}
