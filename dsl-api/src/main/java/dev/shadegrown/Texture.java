package dev.shadegrown;

import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;

/**
 * A texture in the JVM's memory. A shader that holds one runs with {@code Cpu.run}, and with the
 * runtime's one-shot {@code run}, which uploads it and copies back what was written.
 *
 * <p>The methods here are for host code. Each subclass adds those that shaders may call.
 */
public abstract class Texture {
  final Texels texels;

  Texture(Texels texels) {
    this.texels = texels;
  }

  /** Returns the format of the texels. */
  public final TextureFormat format() {
    return texels.format;
  }

  /** Returns the width in texels. */
  public int width() {
    return texels.width(0);
  }

  /** Returns the height in texels. */
  public int height() {
    return texels.height(0);
  }

  /** Returns the depth of a volume, or else the number of layers, of which a cube has six. */
  public final int depthOrLayers() {
    return texels.depth(0);
  }

  /** Returns the number of mip levels. */
  public final int mipLevels() {
    return texels.levels();
  }

  /** Returns the number of samples in a texel. */
  public final int sampleCount() {
    return texels.samples;
  }

  /** Returns a live little-endian view of a mip level, tightly packed in the texture's format. */
  public final ByteBuffer bytes(int level) {
    return texels.bytes(level);
  }

  /** Returns the format's channels of each texel in mip level 0, as shaders see them. */
  public final float[] toFloats() {
    return texels.floats();
  }

  /** Returns the channels of each texel in mip level 0, for an integer format. */
  public final int[] toInts() {
    return texels.ints();
  }

  /** Returns the first layer as an 8-bit image. A format with one channel is grey. */
  @SuppressWarnings("exports") // Only callers of this method need java.desktop.
  public final BufferedImage toImage() {
    return texels.image();
  }

  /** Replaces mip level 0, from the format's channels of each texel. */
  public final void write(float[] channels) {
    texels.fill(channels);
  }

  /** Replaces mip level 0 of an integer format, from the channels of each texel. */
  public final void write(int[] channels) {
    texels.fill(channels);
  }

  @Override
  public final String toString() {
    return getClass().getSimpleName() + "[" + texels + "]";
  }
}
