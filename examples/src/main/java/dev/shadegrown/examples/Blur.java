package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Rgba16Float;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.Shader;
import dev.shadegrown.StorageTexture2D;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuTexture2D;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A Gaussian blur of a photograph, in two passes: {@code Blur IN [OUT [SIGMA]]}. */
public final class Blur {
  private static final float MOST_SIGMA = 200;

  private Blur() {}

  /** Colours are weighed by their alpha, so that what is transparent does not bleed. */
  @Shader
  record Across(float[] weights, Texture2D<Vec4> source, StorageTexture2D<Rgba16Float> target) {
    @ComputeEntry
    void run(@Index IVec2 pixel) {
      target.store(
          pixel,
          convolve(weights, source, pixel, ivec2(1, 0), c -> vec4(c.rgb().mul(c.a()), c.a())));
    }
  }

  @Shader
  record Down(float[] weights, Texture2D<Vec4> source, StorageTexture2D<Rgba8Unorm> target) {
    @ComputeEntry
    void run(@Index IVec2 pixel) {
      Vec4 sum = convolve(weights, source, pixel, ivec2(0, 1), c -> c);
      target.store(pixel, vec4(sum.rgb().div(max(sum.a(), 0.002f)), sum.a()));
    }
  }

  /** Sums the texels along a line. Those past the edge repeat the last. */
  static Vec4 convolve(
      float[] weights,
      Texture2D<Vec4> source,
      IVec2 pixel,
      IVec2 step,
      UnaryOperator<Vec4> prepare) {
    Vec4 sum = Vec4.ZERO;
    for (int i = 0; i < weights.length; i++) {
      IVec2 texel =
          pixel.add(step.mul(i - weights.length / 2)).clamp(IVec2.ZERO, source.size().sub(1));
      sum = sum.add(prepare.apply(source.load(texel)).mul(weights[i]));
    }
    return sum;
  }

  /** A bell curve out to three times its width, which adds up to 1. */
  static float[] gaussian(float sigma) {
    if (!(sigma > 0 && sigma <= MOST_SIGMA)) {
      throw new IllegalArgumentException(
          "SIGMA is above 0 and up to " + MOST_SIGMA + " pixels, not " + sigma);
    }
    int radius = (int) Math.ceil(3 * sigma);
    double[] bell =
        IntStream.rangeClosed(-radius, radius)
            .mapToDouble(x -> Math.exp(-0.5 * Math.pow(x / sigma, 2)))
            .toArray();
    double total = Arrays.stream(bell).sum();
    float[] weights = new float[bell.length];
    for (int i = 0; i < bell.length; i++) {
      weights[i] = (float) (bell[i] / total);
    }
    return weights;
  }

  static GpuTexture2D<Rgba8Unorm> blur(Gpu gpu, GpuTexture2D<Rgba8Unorm> photo, float sigma) {
    int width = photo.width();
    int height = photo.height();
    try (var weights = gpu.buffer(gaussian(sigma));
        var half = gpu.texture(Rgba16Float.class, width, height)) {
      var blurred = gpu.texture(Rgba8Unorm.class, width, height);
      Blur_AcrossGpu.bind(gpu, weights, photo, half).run(width, height);
      Blur_DownGpu.bind(gpu, weights, half, blurred).run(width, height);
      return blurred;
    }
  }

  public static void main(String[] args) {
    if (args.length < 1 || args.length > 3) {
      System.err.println("usage: Blur IN [OUT [SIGMA]]; the defaults are blurred.png and 4 pixels");
      System.exit(2);
    }
    Path out = Path.of(args.length > 1 ? args[1] : "blurred.png");
    try (Gpu gpu = Gpu.open()) {
      float sigma = args.length > 2 ? Float.parseFloat(args[2]) : 4;
      blur(gpu, gpu.texture(Path.of(args[0])), sigma).save(out);
      System.out.println("wrote " + out);
    } catch (UncheckedIOException | IllegalArgumentException e) {
      System.err.println("Blur: " + e.getMessage());
      System.exit(1);
    }
  }
}
