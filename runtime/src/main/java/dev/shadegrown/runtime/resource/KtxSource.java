package dev.shadegrown.runtime.resource;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.internal.TexelCodec;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.image.Ktx2;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fills a texture from a KTX2 file. Like an image's, its values go in as they are stored. */
final class KtxSource implements TextureSource {
  private final String name;
  private final Ktx2 file;
  private final FormatInfo format;
  private final boolean upsideDown;
  private final List<ByteBuffer> levels = new ArrayList<>();

  KtxSource(String name, Ktx2 stored, @Nullable FormatInfo wanted, Set<Feature> features)
      throws IOException {
    this.name = name;
    file = stored.decoded(wanted != null ? wanted.toString() : bestTarget(stored, features));
    format = FormatInfo.named(file.format());
    upsideDown = stored.isUpsideDown();
    if (upsideDown && format.plain == null) {
      throw new IOException(
          "its rows go from the bottom up, and blocks of "
              + format
              + " cannot be turned over; save it with its origin at the top left");
    }
    for (int level = 0; level < Math.max(1, file.levels); level++) {
      long rows = (long) rows(level) * Math.max(1, file.depth >> level) * file.pictures();
      levels.add(file.level(level, rows * columns(level) * format.blockBytes));
    }
  }

  /**
   * What Basis Universal becomes: the best compressed format that the device and the size allow.
   */
  private static String bestTarget(Ktx2 file, Set<Feature> features) {
    if (file.width % 4 == 0 && file.height % 4 == 0 && file.depth == 0 && !file.isUpsideDown()) {
      for (String format : List.of("bc7-rgba-unorm", "astc-4x4-unorm", "etc2-rgba8unorm")) {
        if (features.contains(FormatInfo.named(format).feature())) {
          return format;
        }
      }
    }
    return "rgba8unorm";
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public TextureMemory.Shape shape() {
    TextureDim flat = file.layers > 0 ? TextureDim.D2_ARRAY : TextureDim.D2;
    TextureDim cube = file.layers > 0 ? TextureDim.CUBE_ARRAY : TextureDim.CUBE;
    return new TextureMemory.Shape(
        file.depth > 0 ? TextureDim.D3 : file.cube ? cube : flat,
        file.width,
        file.height,
        Math.max(file.depth, file.pictures()),
        levels.size(),
        1);
  }

  @Override
  public FormatInfo format() {
    return format;
  }

  @Override
  public boolean wantsMipmaps() {
    return file.levels == 0;
  }

  @Override
  public void upload(int level, TextureView target) {
    ByteBuffer texels = levels.get(level);
    int rows = rows(level);
    int rowBytes = columns(level) * format.blockBytes;
    RowCopy copy = copyInto(target.format(), texels, rowBytes);
    target.upload(
        (first, count, bytes, stride) -> {
          for (int i = 0; i < count; i++) {
            int row = first + i;
            int stored = upsideDown ? row - row % rows + rows - 1 - row % rows : row;
            copy.copy(stored * rowBytes, bytes, i * stride);
          }
        });
  }

  /** Writes the row that starts at the byte {@code from} of a level. */
  private interface RowCopy {
    void copy(int from, ByteBuffer target, int to);
  }

  private RowCopy copyInto(FormatInfo wanted, ByteBuffer texels, int rowBytes) {
    if (wanted.withSrgb(false) == format.withSrgb(false)) {
      return (from, target, to) -> target.put(to, texels, from, rowBytes);
    }
    TexelCodec in = codec(format, wanted);
    TexelCodec out = codec(wanted, wanted);
    return (from, target, to) -> {
      for (int x = 0; x < rowBytes / format.blockBytes; x++) {
        var texel = in.get(texels, from + x * format.blockBytes);
        out.put(target, to + x * wanted.blockBytes, texel.x(), texel.y(), texel.z(), texel.w());
      }
    };
  }

  private TexelCodec codec(FormatInfo side, FormatInfo wanted) {
    TextureFormat plain = side.withSrgb(false).plain;
    if (plain == null || !TexelCodec.handles(plain) || side.isInteger()) {
      throw new IllegalArgumentException(
          name
              + " holds "
              + format
              + ", which cannot become "
              + wanted
              + "; ask for the file's own format, as gpu.textures().of(file) does");
    }
    return new TexelCodec(plain);
  }

  private int rows(int level) {
    return Math.ceilDiv(Math.max(1, file.height >> level), format.blockHeight);
  }

  private int columns(int level) {
    return Math.ceilDiv(Math.max(1, file.width >> level), format.blockWidth);
  }
}
