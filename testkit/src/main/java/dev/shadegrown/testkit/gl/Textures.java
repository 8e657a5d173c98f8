package dev.shadegrown.testkit.gl;

import static org.lwjgl.opengl.GL45C.GL_ALWAYS;
import static org.lwjgl.opengl.GL45C.GL_CLAMP_TO_EDGE;
import static org.lwjgl.opengl.GL45C.GL_COMPARE_REF_TO_TEXTURE;
import static org.lwjgl.opengl.GL45C.GL_EQUAL;
import static org.lwjgl.opengl.GL45C.GL_GEQUAL;
import static org.lwjgl.opengl.GL45C.GL_GREATER;
import static org.lwjgl.opengl.GL45C.GL_LEQUAL;
import static org.lwjgl.opengl.GL45C.GL_LESS;
import static org.lwjgl.opengl.GL45C.GL_LINEAR;
import static org.lwjgl.opengl.GL45C.GL_LINEAR_MIPMAP_LINEAR;
import static org.lwjgl.opengl.GL45C.GL_LINEAR_MIPMAP_NEAREST;
import static org.lwjgl.opengl.GL45C.GL_MIRRORED_REPEAT;
import static org.lwjgl.opengl.GL45C.GL_NEAREST;
import static org.lwjgl.opengl.GL45C.GL_NEAREST_MIPMAP_LINEAR;
import static org.lwjgl.opengl.GL45C.GL_NEAREST_MIPMAP_NEAREST;
import static org.lwjgl.opengl.GL45C.GL_NEVER;
import static org.lwjgl.opengl.GL45C.GL_NOTEQUAL;
import static org.lwjgl.opengl.GL45C.GL_REPEAT;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_2D_ARRAY;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_3D;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_COMPARE_FUNC;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_COMPARE_MODE;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_CUBE_MAP;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_MAG_FILTER;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_MAX_LOD;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_MIN_FILTER;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_MIN_LOD;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_WRAP_R;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_WRAP_S;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_WRAP_T;
import static org.lwjgl.opengl.GL45C.glCreateSamplers;
import static org.lwjgl.opengl.GL45C.glGetTextureImage;
import static org.lwjgl.opengl.GL45C.glSamplerParameterf;
import static org.lwjgl.opengl.GL45C.glSamplerParameteri;
import static org.lwjgl.opengl.GL45C.glTextureStorage2D;
import static org.lwjgl.opengl.GL45C.glTextureStorage3D;
import static org.lwjgl.opengl.GL45C.glTextureSubImage2D;
import static org.lwjgl.opengl.GL45C.glTextureSubImage3D;

import dev.shadegrown.AddressMode;
import dev.shadegrown.CompareFunction;
import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.FilterMode;
import dev.shadegrown.NonFilteringSampler;
import dev.shadegrown.Sampler;
import dev.shadegrown.SamplerState;
import dev.shadegrown.Texture;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.reflect.BindEntry;
import java.nio.ByteBuffer;
import org.lwjgl.opengl.GL45C;

/** Moves textures and samplers between the JVM and GL. */
final class Textures {
  private Textures() {}

  static int upload(Owned owned, Texture source, BindEntry.TextureDim shape) {
    int target =
        switch (shape) {
          case D1, D2 -> GL_TEXTURE_2D;
          case D2_ARRAY -> GL_TEXTURE_2D_ARRAY;
          case D3 -> GL_TEXTURE_3D;
          case CUBE -> GL_TEXTURE_CUBE_MAP;
          default ->
              throw new AssertionError("the GL runner cannot upload a " + shape + " texture");
        };
    int texture = owned.texture(target);
    TextureFormat format = source.format();
    int internal = Formats.internal(format);
    if (target == GL_TEXTURE_2D || target == GL_TEXTURE_CUBE_MAP) {
      glTextureStorage2D(texture, source.mipLevels(), internal, source.width(), source.height());
    } else {
      glTextureStorage3D(
          texture,
          source.mipLevels(),
          internal,
          source.width(),
          source.height(),
          source.depthOrLayers());
    }
    for (int level = 0; level < source.mipLevels(); level++) {
      ByteBuffer bytes =
          Values.blank(source.bytes(level).remaining()).put(source.bytes(level)).flip();
      int width = Math.max(1, source.width() >> level);
      int height = Math.max(1, source.height() >> level);
      int depth = Math.max(1, source.depthOrLayers() >> (target == GL_TEXTURE_3D ? level : 0));
      int channels = Formats.channels(format);
      if (target == GL_TEXTURE_2D) {
        glTextureSubImage2D(
            texture, level, 0, 0, width, height, channels, Formats.type(format), bytes);
      } else {
        glTextureSubImage3D(
            texture, level, 0, 0, 0, width, height, depth, channels, Formats.type(format), bytes);
      }
    }
    return texture;
  }

  static void download(int texture, Texture into) {
    ByteBuffer bytes = Values.blank(into.bytes(0).remaining());
    glGetTextureImage(
        texture, 0, Formats.channels(into.format()), Formats.type(into.format()), bytes);
    into.bytes(0).put(bytes);
  }

  static int sampler(Owned owned, Object source) {
    int sampler = owned.add(glCreateSamplers(), GL45C::glDeleteSamplers);
    SamplerState state =
        switch (source) {
          case NonFilteringSampler plain -> plain.state();
          case ComparisonSampler comparing -> {
            glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
            glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, comparison(comparing.compare()));
            yield comparing.state();
          }
          default -> ((Sampler) source).state();
        };
    boolean linear = state.minFilter() == FilterMode.LINEAR;
    int minFilter =
        state.mipmapFilter() == FilterMode.LINEAR
            ? (linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR)
            : (linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, minFilter);
    glSamplerParameteri(
        sampler,
        GL_TEXTURE_MAG_FILTER,
        state.magFilter() == FilterMode.LINEAR ? GL_LINEAR : GL_NEAREST);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap(state.addressU()));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap(state.addressV()));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_R, wrap(state.addressW()));
    glSamplerParameterf(sampler, GL_TEXTURE_MIN_LOD, state.lodMin());
    glSamplerParameterf(sampler, GL_TEXTURE_MAX_LOD, state.lodMax());
    return sampler;
  }

  private static int wrap(AddressMode mode) {
    return switch (mode) {
      case CLAMP_TO_EDGE -> GL_CLAMP_TO_EDGE;
      case REPEAT -> GL_REPEAT;
      case MIRROR_REPEAT -> GL_MIRRORED_REPEAT;
    };
  }

  private static int comparison(CompareFunction compare) {
    return switch (compare) {
      case NEVER -> GL_NEVER;
      case LESS -> GL_LESS;
      case EQUAL -> GL_EQUAL;
      case LESS_EQUAL -> GL_LEQUAL;
      case GREATER -> GL_GREATER;
      case NOT_EQUAL -> GL_NOTEQUAL;
      case GREATER_EQUAL -> GL_GEQUAL;
      case ALWAYS -> GL_ALWAYS;
    };
  }
}
