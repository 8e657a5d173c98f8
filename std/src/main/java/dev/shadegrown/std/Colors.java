package dev.shadegrown.std;

import static dev.shadegrown.Builtins.abs;
import static dev.shadegrown.Builtins.fract;
import static dev.shadegrown.Builtins.mat3;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.min;
import static dev.shadegrown.Builtins.select;
import static dev.shadegrown.Builtins.unpack4x8unorm;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.Vec3;

/** Colour spaces and tone mapping. Channels run from 0 to 1, and so does hue. */
@ShaderLibrary
public final class Colors {
  private Colors() {}

  /** Returns the channels of a colour written as {@code 0xRRGGBB}, still encoded as it was. */
  public static Vec3 fromHex(int rgb) {
    return unpack4x8unorm(rgb).zyx();
  }

  /** Decodes sRGB, as images and CSS hold it, to linear light, in which blending is right. */
  public static Vec3 srgbToLinear(Vec3 srgb) {
    return select(
        srgb.max(0).add(0.055f).div(1.055f).pow(2.4f),
        srgb.div(12.92f),
        srgb.lessThanEqual(0.04045f));
  }

  /** Encodes linear light as sRGB. */
  public static Vec3 linearToSrgb(Vec3 linear) {
    return select(
        linear.max(0.0031308f).pow(1 / 2.4f).mul(1.055f).sub(0.055f),
        linear.mul(12.92f),
        linear.lessThanEqual(0.0031308f));
  }

  /** Returns the brightness of a linear colour, by the weights of Rec. 709. */
  public static float luminance(Vec3 linear) {
    return linear.dot(vec3(0.2126f, 0.7152f, 0.0722f));
  }

  /** Converts to hue, saturation and value. */
  public static Vec3 rgbToHsv(Vec3 rgb) {
    float high = highest(rgb);
    float chroma = high - lowest(rgb);
    return vec3(hue(rgb), chroma > 0 ? chroma / high : 0, high);
  }

  /** Converts from hue, saturation and value. The hue wraps around. */
  public static Vec3 hsvToRgb(Vec3 hsv) {
    return vec3(1).mix(pure(hsv.x()), hsv.y()).mul(hsv.z());
  }

  /** Converts to hue, saturation and lightness. */
  public static Vec3 rgbToHsl(Vec3 rgb) {
    float chroma = highest(rgb) - lowest(rgb);
    float lightness = lowest(rgb) + chroma / 2;
    return vec3(
        hue(rgb), chroma > 0 ? chroma / max(chroma, 1 - abs(2 * lightness - 1)) : 0, lightness);
  }

  /** Converts from hue, saturation and lightness. The hue wraps around. */
  public static Vec3 hslToRgb(Vec3 hsl) {
    return pure(hsl.x()).sub(0.5f).mul(hsl.y() * (1 - abs(2 * hsl.z() - 1))).add(hsl.z());
  }

  /** Converts linear light to Oklab, in which equal steps look equal. */
  public static Vec3 linearToOklab(Vec3 linear) {
    Vec3 cones =
        linear.mul(
            mat3(
                0.41222146f,
                0.53633255f,
                0.051445995f,
                0.2119035f,
                0.6806995f,
                0.10739696f,
                0.08830246f,
                0.28171885f,
                0.6299787f));
    Vec3 roots = cones.sign().mul(cones.abs().max(Float.MIN_NORMAL).pow(1f / 3));
    return roots.mul(
        mat3(
            0.21045426f,
            0.7936178f,
            -0.004072047f,
            1.9779985f,
            -2.4285922f,
            0.4505937f,
            0.025904037f,
            0.78277177f,
            -0.80867577f));
  }

  /** Converts Oklab to linear light, which may lie outside 0 to 1. */
  public static Vec3 oklabToLinear(Vec3 lab) {
    Vec3 roots =
        lab.mul(
            mat3(
                1,
                0.39633778f,
                0.21580376f,
                1,
                -0.105561346f,
                -0.06385417f,
                1,
                -0.08948418f,
                -1.2914855f));
    return roots
        .mul(roots)
        .mul(roots)
        .mul(
            mat3(
                4.0767417f,
                -3.3077116f,
                0.23096994f,
                -1.268438f,
                2.6097574f,
                -0.34131938f,
                -0.0041960864f,
                -0.7034186f,
                1.7076147f));
  }

  /** Maps light of any brightness to below 1, by Reinhard's operator. */
  public static Vec3 reinhard(Vec3 linear) {
    return linear.div(linear.add(1));
  }

  /** Maps light of any brightness to 0 to 1, by Narkowicz's fit of the ACES film curve. */
  public static Vec3 aces(Vec3 linear) {
    return linear
        .mul(linear.mul(2.51f).add(0.03f))
        .div(linear.mul(linear.mul(2.43f).add(0.59f)).add(0.14f))
        .saturate();
  }

  private static float highest(Vec3 rgb) {
    return max(rgb.r(), max(rgb.g(), rgb.b()));
  }

  private static float lowest(Vec3 rgb) {
    return min(rgb.r(), min(rgb.g(), rgb.b()));
  }

  private static float hue(Vec3 rgb) {
    float high = highest(rgb);
    float chroma = high - lowest(rgb);
    if (chroma <= 0) {
      return 0;
    }
    Vec3 sixths = rgb.gbr().sub(rgb.brg()).div(chroma).add(vec3(6, 2, 4));
    return fract((rgb.r() >= high ? sixths.x() : rgb.g() >= high ? sixths.y() : sixths.z()) / 6);
  }

  /** The fully saturated colour of a hue. */
  private static Vec3 pure(float hue) {
    return vec3(hue, hue - 1f / 3, hue - 2f / 3).fract().mul(6).sub(3).abs().sub(1).saturate();
  }
}
