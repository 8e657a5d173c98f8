package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.step;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.StorageTexture3D;
import dev.shadegrown.Texture3D;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.examples.PathTracer.Finish;
import dev.shadegrown.examples.PathTracer.Hit;
import dev.shadegrown.examples.PathTracer.Ray;
import dev.shadegrown.examples.PathTracer.Scene;
import dev.shadegrown.examples.PathTracer.Sphere;
import dev.shadegrown.std.Rng;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The examples that follow rays, against the same methods on the JVM. */
final class RaysTest extends OnGpu {
  private static BufferedImage everyPixel(Function<Corner, Vec4> fragment) {
    return new Raster(WIDTH, HEIGHT, 1)
        .draw(Raster.ONE_TRIANGLE, Corner::of, fragment)
        .opaque(Vec3.ZERO);
  }

  @Test
  void rayMarcher() {
    assertSamePicture(
        play(2, RayMarcher::play),
        everyPixel(
            new RayMarcher(vec2(WIDTH, HEIGHT), seconds(2), RayMarcher.AFTERNOON)::fragment));
  }

  @Test
  void deepZoom() {
    assertSamePicture(
        play(1, (_, window) -> DeepZoom.play(gpu, window, 12)),
        everyPixel(
            new DeepZoom(vec2(WIDTH, HEIGHT), 12, DeepZoom.REAL, DeepZoom.IMAGINARY)::fragment));
  }

  @Test
  void volume() {
    var stored = StorageTexture3D.create(Rgba8Unorm.class, 16, 16, 16);
    Cpu.run(new Volume.Fill(stored), 16, 16, 16);
    var look =
        new Volume.Look(
            Volume.camera(seconds(2), ASPECT),
            Texture3D.of(16, 16, 16, stored.toFloats()),
            Sampler.LINEAR);
    assertSamePicture(
        play(2, (gpu, window) -> Volume.play(gpu, window, 16)), everyPixel(look::fragment));
  }

  @Test
  void pathTracerTakesTheJvmsPaths() {
    IVec2 size = ivec2(WIDTH, HEIGHT);
    Vec4[] sums = new Vec4[WIDTH * HEIGHT];
    Arrays.fill(sums, Vec4.ZERO);
    for (int pass = 0; pass < 3; pass++) {
      Cpu.run(
          new PathTracer.Trace(PathTracer.camera(ASPECT), size, pass, PathTracer.spheres(), sums),
          WIDTH,
          HEIGHT);
    }
    assertSamePicture(
        play(3, PathTracer::play), everyPixel(new PathTracer.Develop(size, sums)::fragment));
  }

  /**
   * Another scene for the same tracer: a ball under a sky that is bright above the horizon only.
   */
  @Shader
  record Overcast(Sphere ball, float[] light) {
    @ComputeEntry
    void run(@Index int i) {
      Scene scene =
          ray ->
              ball.hit(
                  ray, new Hit(1000, Vec3.ZERO, Finish.LAMP, vec3(step(0, ray.direction().y()))));
      light[i] =
          PathTracer.radiance(scene, new Ray(vec3(0, 0.6f, 5), vec3(0, 0, -1)), new Rng(1, i)).x();
    }
  }

  /** A matte surface whose normal has height h sees the share (1 + h) / 2 of such a sky. */
  @Test
  void pathTracerConvergesOnTheKnownAnswer() {
    float[] light = new float[40_000];
    gpu.run(new Overcast(new Sphere(Vec3.ZERO, 1, Finish.MATTE, vec3(0.5f)), light), light.length);
    assertThat(IntStream.range(0, light.length).mapToDouble(i -> light[i]).average().orElseThrow())
        .isWithin(0.005)
        .of(0.5 * (1 + 0.6) / 2);
  }
}
