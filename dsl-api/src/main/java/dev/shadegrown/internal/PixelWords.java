package dev.shadegrown.internal;

import dev.shadegrown.TextureFormat;

/** AWT's ARGB words, and the formats whose texels are those words or their mirror. */
final class PixelWords {
  private PixelWords() {}

  static boolean holds(TextureFormat format) {
    return switch (format) {
      case RGBA8_UNORM, RGBA8_UNORM_SRGB, BGRA8_UNORM, BGRA8_UNORM_SRGB -> true;
      default -> false;
    };
  }

  /** Turns ARGB into texels of a format that {@link #holds} them, or those back into ARGB. */
  static void reorder(int[] words, int from, int count, TextureFormat format) {
    if (format == TextureFormat.RGBA8_UNORM || format == TextureFormat.RGBA8_UNORM_SRGB) {
      for (int i = from; i < from + count; i++) {
        words[i] = swapRedAndBlue(words[i]);
      }
    }
  }

  static int swapRedAndBlue(int pixel) {
    return (pixel & 0xFF00FF00) | (pixel >> 16 & 0xFF) | (pixel & 0xFF) << 16;
  }

  static int argb(float red, float green, float blue, float alpha) {
    return Channels.toUnorm(alpha, 8) << 24
        | Channels.toUnorm(red, 8) << 16
        | Channels.toUnorm(green, 8) << 8
        | Channels.toUnorm(blue, 8);
  }
}
