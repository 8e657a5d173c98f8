package dev.shadegrown.testkit.gl;

import static org.lwjgl.opengl.GL45C.GL_BGRA;
import static org.lwjgl.opengl.GL45C.GL_BYTE;
import static org.lwjgl.opengl.GL45C.GL_DEPTH_COMPONENT;
import static org.lwjgl.opengl.GL45C.GL_FLOAT;
import static org.lwjgl.opengl.GL45C.GL_HALF_FLOAT;
import static org.lwjgl.opengl.GL45C.GL_INT;
import static org.lwjgl.opengl.GL45C.GL_RED;
import static org.lwjgl.opengl.GL45C.GL_RED_INTEGER;
import static org.lwjgl.opengl.GL45C.GL_RG;
import static org.lwjgl.opengl.GL45C.GL_RGBA;
import static org.lwjgl.opengl.GL45C.GL_RGBA_INTEGER;
import static org.lwjgl.opengl.GL45C.GL_RG_INTEGER;
import static org.lwjgl.opengl.GL45C.GL_SHORT;
import static org.lwjgl.opengl.GL45C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL45C.GL_UNSIGNED_INT;
import static org.lwjgl.opengl.GL45C.GL_UNSIGNED_SHORT;

import dev.shadegrown.ChannelType;
import dev.shadegrown.TextureFormat;
import java.util.Locale;
import org.lwjgl.opengl.GL45C;

/** GL's numbers for WebGPU's formats whose channels are whole bytes. */
final class Formats {
  private Formats() {}

  static int internal(TextureFormat format) {
    String name =
        format
            .spelling()
            .replace("bgra", "rgba")
            .replace("rgba8unorm-srgb", "srgb8_alpha8")
            .replace("depth", "depth_component")
            .replace("unorm", "")
            .replace("snorm", "_snorm")
            .replace("uint", "ui")
            .replace("sint", "i")
            .replace("float", "f");
    try {
      return GL45C.class.getField("GL_" + name.toUpperCase(Locale.ROOT)).getInt(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the GL runner has no " + format, e);
    }
  }

  static int channels(TextureFormat format) {
    if (format.hasDepth() || format.spelling().startsWith("bgra")) {
      return format.hasDepth() ? GL_DEPTH_COMPONENT : GL_BGRA;
    }
    boolean integer = integer(format.channelType());
    return switch (format.channels()) {
      case 1 -> integer ? GL_RED_INTEGER : GL_RED;
      case 2 -> integer ? GL_RG_INTEGER : GL_RG;
      default -> integer ? GL_RGBA_INTEGER : GL_RGBA;
    };
  }

  static int type(TextureFormat format) {
    return type(format.channelType(), format.bytesPerTexel() / format.channels());
  }

  static int type(ChannelType channel, int bytes) {
    return switch (channel) {
      case FLOAT -> bytes == 2 ? GL_HALF_FLOAT : GL_FLOAT;
      case SNORM, SINT -> bytes == 1 ? GL_BYTE : bytes == 2 ? GL_SHORT : GL_INT;
      case UNORM, UINT ->
          bytes == 1 ? GL_UNSIGNED_BYTE : bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    };
  }

  static boolean integer(ChannelType channel) {
    return channel == ChannelType.SINT || channel == ChannelType.UINT;
  }
}
