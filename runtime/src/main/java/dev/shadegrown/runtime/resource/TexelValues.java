package dev.shadegrown.runtime.resource;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.internal.TexelCodec;
import java.nio.ByteBuffer;

/** Converts between a texture's bytes and its channels, as its rows come and go. */
public final class TexelValues {
  /** Converts one row, whose channels start at {@code index}. */
  private interface Row {
    void convert(ByteBuffer bytes, int at, int index);
  }

  private final TextureView texture;
  private final TexelCodec codec;
  private final int width;
  private final int rowChannels;
  private final long length;

  private TexelValues(TextureView texture, boolean integer) {
    TextureFormat format = plain(texture, integer);
    this.texture = texture;
    codec = new TexelCodec(format);
    width = texture.width();
    rowChannels = width * format.channels();
    length = (long) rowChannels * texture.height() * texture.depthOrLayers();
  }

  public static void write(TextureView texture, float[] channels) {
    var all = new TexelValues(texture, false).checked(channels.length);
    texture.upload(all.rows((bytes, at, i) -> all.codec.put(bytes, at, channels, i, all.width)));
  }

  public static void write(TextureView texture, int[] channels) {
    var all = new TexelValues(texture, true).checked(channels.length);
    texture.upload(all.rows((bytes, at, i) -> all.codec.put(bytes, at, channels, i, all.width)));
  }

  public static float[] floats(TextureView texture) {
    var all = new TexelValues(texture, false);
    float[] channels = new float[all.arrayLength()];
    texture.download(all.rows((bytes, at, i) -> all.codec.get(bytes, at, channels, i, all.width)));
    return channels;
  }

  public static int[] ints(TextureView texture) {
    var all = new TexelValues(texture, true);
    int[] channels = new int[all.arrayLength()];
    texture.download(all.rows((bytes, at, i) -> all.codec.get(bytes, at, channels, i, all.width)));
    return channels;
  }

  public static TextureFormat plain(TextureView texture, boolean integer) {
    TextureFormat format = texture.format().plain;
    if (format == null || !TexelCodec.handles(format)) {
      throw new IllegalArgumentException(
          "the channels of "
              + texture.format()
              + " cannot be converted; move its bytes, or draw it");
    }
    if (texture.format().isInteger() != integer) {
      throw new IllegalArgumentException(
          texture.format() + (integer ? " holds floats, not ints" : " holds ints, not floats"));
    }
    return format;
  }

  private TextureTransfer.Rows rows(Row row) {
    return (first, count, bytes, stride) -> {
      for (int i = 0; i < count; i++) {
        row.convert(bytes, i * stride, (first + i) * rowChannels);
      }
    };
  }

  private TexelValues checked(int given) {
    if (given != length) {
      throw new IllegalArgumentException(
          texture + " has " + length + " channels in all, not " + given);
    }
    return this;
  }

  private int arrayLength() {
    return TextureTransfer.arrayLength(texture, length);
  }
}
