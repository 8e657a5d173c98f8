package dev.shadegrown.std;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.Vec3;
import java.awt.Color;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** What the functions mean, on the JVM. The tests module compares them with the GPU. */
class StdTest {
  private final Rng rng = new Rng(1);

  @Test
  void distributionsHaveTheirMoments() {
    assertMean(rng::nextFloat, 0.5);
    assertMean(() -> rng.nextInt(3), 1);
    assertMean(() -> rng.nextBoolean() ? 1 : 0, 0.5);
    assertMean(rng::nextGaussian, 0);
    assertMean(() -> Math.pow(rng.nextGaussian(), 2), 1);
    assertMean(() -> rng.inDisk().length(), 2.0 / 3);
    assertMean(() -> rng.inSphere().length(), 0.75);
    assertMean(() -> Math.abs(rng.onSphere().x()), 0.5);
    assertMean(() -> rng.cosineHemisphere(vec3(0, 1, 0)).y(), 2.0 / 3);
  }

  @Test
  void neighbouringStreamsAreUncorrelated() {
    int[] stream = {0};
    assertMean(() -> new Rng(7, stream[0]).nextFloat() * new Rng(7, ++stream[0]).nextFloat(), 0.25);
  }

  @Test
  void noiseIsContinuousAndFillsItsRange() {
    List<ToDoubleFunction<Vec3>> fields =
        List.of(
            p -> Noise.value(p),
            p -> Noise.value(p.xy()),
            p -> Noise.perlin(p),
            p -> Noise.perlin(p.xy()),
            p -> Noise.simplex(p),
            p -> Noise.simplex(p.xy()),
            p -> 2 * Noise.worley(p) - 1,
            p -> 2 * Noise.worley(p.xy()) - 1,
            p -> Noise.fbm(p, 3),
            p -> Noise.fbm(p.xy(), 3));
    for (ToDoubleFunction<Vec3> field : fields) {
      DoubleSummaryStatistics seen = new DoubleSummaryStatistics();
      double steepest = 0;
      for (int i = 0; i < 10_000; i++) {
        Vec3 p = rng.inSphere().mul(50);
        double value = field.applyAsDouble(p);
        seen.accept(value);
        steepest =
            Math.max(
                steepest, Math.abs(field.applyAsDouble(p.add(rng.onSphere().mul(0.01f))) - value));
      }
      String which = "field " + fields.indexOf(field);
      assertWithMessage(which).that(steepest).isLessThan(0.08);
      assertWithMessage(which).that(seen.getMin()).isWithin(0.35).of(-0.65);
      assertWithMessage(which).that(seen.getMax()).isWithin(0.35).of(0.65);
    }
  }

  @Test
  void distancesAreEuclidean() {
    assertThat(Sdf.box(vec3(4, 5, 0), vec3(1))).isEqualTo(5f);
    assertThat(Sdf.box(vec2(0.5f, 0), vec2(1, 2))).isEqualTo(-0.5f);
    assertThat(Sdf.torus(vec3(5, 4, 0), 2, 1)).isEqualTo(4f);
    assertThat(Sdf.cylinder(vec3(0, 6, 4), 1, 2)).isEqualTo(5f);
    assertThat(Sdf.segment(vec2(5, 4), vec2(0), vec2(2, 0))).isEqualTo(5f);
    assertThat(Sdf.segment(vec2(3, 4), vec2(0), vec2(0))).isEqualTo(5f);
    assertThat(Sdf.smoothUnion(1, 1, 2)).isEqualTo(0.5f);
    assertThat(Sdf.smoothUnion(1, 3, 0)).isEqualTo(1f);
  }

  @Test
  void raysFindSurfacesAndNormals() {
    Sdf.Field ball = p -> Sdf.sphere(p, 1);
    assertThat(Sdf.march(ball, vec3(0.6f, 0, 5), vec3(0, 0, -1), 100)).isWithin(1e-3f).of(4.2f);
    assertThat(Sdf.march(ball, vec3(2, 0, 5), vec3(0, 0, -1), 100)).isEqualTo(100f);
    assertThat(Sdf.normal(ball, vec3(0.6f, 0, 0.8f)).distance(vec3(0.6f, 0, 0.8f)))
        .isLessThan(2e-3f);
  }

  @Test
  void coloursMatchReferencesAndComeBack() {
    assertThat(Colors.srgbToLinear(vec3(0.5f)).x()).isWithin(1e-5f).of(0.21404f);
    assertThat(Colors.linearToOklab(vec3(1)).distance(vec3(1, 0, 0))).isLessThan(1e-4f);
    assertThat(Colors.hslToRgb(vec3(1f / 3, 1, 0.25f)).distance(vec3(0, 0.5f, 0)))
        .isLessThan(1e-5f);
    for (int i = 0; i < 1000; i++) {
      Color colour =
          new Color(
              i < 8 ? 0xFF * (i % 2) + 0xFF00 * (i / 2 % 2) + 0xFF0000 * (i / 4) : rng.nextInt());
      Vec3 rgb = Colors.fromHex(colour.getRGB());
      float[] hsv = Color.RGBtoHSB(colour.getRed(), colour.getGreen(), colour.getBlue(), null);
      assertThat(Colors.rgbToHsv(rgb).toArray())
          .usingTolerance(1e-5)
          .containsExactly(hsv)
          .inOrder();
      assertThat(Colors.hsvToRgb(Colors.rgbToHsv(rgb)).distance(rgb)).isLessThan(1e-5f);
      assertThat(Colors.hslToRgb(Colors.rgbToHsl(rgb)).distance(rgb)).isLessThan(1e-5f);
      assertThat(Colors.linearToSrgb(Colors.srgbToLinear(rgb)).distance(rgb)).isLessThan(1e-5f);
      assertThat(Colors.oklabToLinear(Colors.linearToOklab(rgb)).distance(rgb)).isLessThan(1e-5f);
    }
  }

  private static void assertMean(DoubleSupplier draw, double mean) {
    assertThat(DoubleStream.generate(draw).limit(100_000).average().orElseThrow())
        .isWithin(0.012)
        .of(mean);
  }
}
