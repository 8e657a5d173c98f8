package dev.shadegrown.reflect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only a GL host needs. GL has no groups, so each resource gets a point in its namespace. */
public final class Glsl {
  private Glsl() {}

  /**
   * The GLSL of one entry.
   *
   * @param version what follows {@code #version}, such as {@code 300 es}; null if it has no GLSL
   * @param file the name of its file
   * @param reason why it has no GLSL, or why it is not ES 3.00
   */
  public record Form(@Nullable String version, @Nullable String file, @Nullable String reason) {}

  /**
   * How GL binds a buffer or a storage texture.
   *
   * @param point the uniform block binding that the host should assign, or the storage block
   *     binding or image unit that the code states
   * @param blockName the name of a buffer's block
   * @param dataTexture what stands for a read-only storage buffer in ES 3.00
   * @param looseNames the uniform of each member of a loose binding, in declaration order
   */
  public record Binding(
      int point,
      @Nullable String blockName,
      @Nullable DataTexture dataTexture,
      List<String> looseNames) {}

  /**
   * The {@code float} uniforms by which GL draws what WebGPU draws. A program lacks one that its
   * entries do not need.
   *
   * @param flipY takes 0 when drawing to the screen, and 1 when drawing into a texture
   * @param height takes the height of the screen in pixels
   * @param zeroToOneDepth takes 1 if the projection gives depths from 0 to 1, as WebGPU's do, and 0
   *     if from -1 to 1, as GL's do
   */
  public record Target(String flipY, String height, String zeroToOneDepth) {}

  /**
   * A texture that holds the bytes of a read-only storage buffer, row after row.
   *
   * @param name its sampler uniform
   * @param unit its texture unit
   * @param format its format in WebGPU's spelling, such as {@code r32uint}
   * @param width the texels in a row
   * @param lengthName the {@code int} uniform that takes the length of a runtime-sized array; the
   *     program lacks it if no entry needs it
   */
  public record DataTexture(
      String name, int unit, String format, int width, @Nullable String lengthName) {}

  /**
   * The uniform through which GLSL reads one texture with one sampler.
   *
   * @param name the sampler uniform
   * @param texture the name of the texture's binding
   * @param sampler the name of the sampler's binding; null if the texture is never sampled
   * @param unit its texture unit
   */
  public record CombinedSampler(String name, String texture, @Nullable String sampler, int unit) {}
}
