package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.ChannelType;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.processor.ir.Type;

/** GLSL's words for the formats of storage textures. */
final class ImageFormats {
  private ImageFormats() {}

  /** Whether GLSL ES has images of this format. */
  static boolean inEs(TextureFormat format) {
    return (format.channels() == 4 && !format.spelling().startsWith("rgb10"))
        || format.spelling().startsWith("r32");
  }

  /** The layout qualifier. GL orders the channels of BGRA itself. */
  static String qualifier(TextureFormat format) {
    return format
        .spelling()
        .replace("rg11b10ufloat", "r11f_g11f_b10f")
        .replace("rgb10a2", "rgb10_a2")
        .replace("bgra", "rgba")
        .replace("unorm", "")
        .replace("snorm", "_snorm")
        .replace("uint", "ui")
        .replace("sint", "i")
        .replace("float", "f");
  }

  /** The type of a texel's components. */
  static Type.Scalar texel(TextureFormat format) {
    if (format.channelType() == ChannelType.UINT) {
      return Type.Scalar.UINT;
    }
    return format.channelType() == ChannelType.SINT ? Type.Scalar.INT : Type.Scalar.FLOAT;
  }
}
