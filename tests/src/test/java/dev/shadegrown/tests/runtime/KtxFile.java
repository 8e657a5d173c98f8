package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.zip.DeflaterInputStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/** Writes KTX2 files. */
final class KtxFile {
  static final int RGB8 = 23;
  static final int RGBA8 = 37;
  static final int RGBA8_SRGB = 43;
  static final int R16_UNORM = 70;
  static final int R32_UINT = 98;
  static final int BC1 = 133;

  int depth;
  int layers;
  int faces = 1;
  boolean zlib;
  String metadata = "";

  private final int format;
  private final int width;
  private final int height;

  KtxFile(int format, int width, int height) {
    this.format = format;
    this.width = width;
    this.height = height;
  }

  byte[] with(byte[]... levels) throws IOException {
    List<byte[]> stored = new ArrayList<>();
    for (byte[] level : levels) {
      stored.add(
          zlib ? new DeflaterInputStream(new ByteArrayInputStream(level)).readAllBytes() : level);
    }
    int start = 80 + 24 * levels.length;
    int end = start + metadata.length() + stored.stream().mapToInt(level -> level.length).sum();
    ByteBuffer file = ByteBuffer.allocate(end).order(ByteOrder.LITTLE_ENDIAN);
    file.put("\u00ABKTX 20\u00BB\r\n\u001A\n".getBytes(ISO_8859_1));
    for (int field :
        new int[] {
          format,
          1,
          width,
          height,
          depth,
          layers,
          faces,
          levels.length,
          zlib ? 3 : 0,
          0,
          0,
          start,
          metadata.length()
        }) {
      file.putInt(field);
    }
    file.put(start, metadata.getBytes(ISO_8859_1)).position(80);
    // The smallest level comes first in a file.
    for (int i = 0; i < levels.length; i++) {
      end -= stored.get(i).length;
      file.putLong(end)
          .putLong(stored.get(i).length)
          .putLong(levels[i].length)
          .put(end, stored.get(i));
    }
    return file.array();
  }

  /** What Khronos's encoder makes of a square of sRGB texels. */
  static byte[] compressed(int side, byte[] rgba, ToIntFunction<ktxTexture2> compression) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info =
          ktxTextureCreateInfo
              .calloc(stack)
              .vkFormat(RGBA8_SRGB)
              .baseWidth(side)
              .baseHeight(side)
              .baseDepth(1)
              .numDimensions(2)
              .numLevels(1)
              .numLayers(1)
              .numFaces(1);
      PointerBuffer address = stack.mallocPointer(1);
      PointerBuffer size = stack.mallocPointer(1);
      assertThat(KTX.ktxTexture2_Create(info, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, address))
          .isEqualTo(0);
      ktxTexture2 texture = ktxTexture2.create(address.get(0));
      KTX.ktxTexture_SetImageFromMemory(
          ktxTexture.create(address.get(0)), 0, 0, 0, stack.bytes(rgba));
      assertThat(compression.applyAsInt(texture)).isEqualTo(0);
      KTX.ktxTexture2_WriteToMemory(texture, address, size);
      byte[] file = new byte[(int) size.get(0)];
      address.getByteBuffer(0, file.length).get(file);
      KTX.ktxTexture2_Destroy(texture);
      return file;
    }
  }
}
