package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.all;
import static dev.shadegrown.Builtins.cross;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.mat3;
import static dev.shadegrown.Builtins.mat3x2;
import static dev.shadegrown.Builtins.mat3x4;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.min;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import java.awt.image.BufferedImage;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Draws triangles on the JVM by calling a shader's own Java methods, as a reference for the GPU.
 * The first component of the varyings is the clip position. It keeps every fragment and culls none.
 */
final class Raster {
  static final int[] ONE_TRIANGLE = {0, 1, 2};

  private static final Vec2[] CENTRE = {vec2(0.5f)};
  private static final Vec2[] FOUR = {
    vec2(0.375f, 0.125f), vec2(0.875f, 0.375f), vec2(0.125f, 0.625f), vec2(0.625f, 0.875f)
  };

  private record Fragment(float depth, Supplier<Vec4> color) {}

  private final int width;
  private final int height;
  private final Vec2[] samples;
  private final Map<Integer, List<Fragment>> fragments = new HashMap<>();

  Raster(int width, int height, int samples) {
    this.width = width;
    this.height = height;
    this.samples = samples == 1 ? CENTRE : FOUR;
  }

  <V extends Record> Raster draw(
      Mesh mesh, Function<Mesh.Vertex, V> vertex, Function<V, Vec4> fragment) {
    return draw(mesh.indices(), i -> vertex.apply(mesh.vertices()[i]), fragment);
  }

  <V extends Record> Raster draw(int[] indices, IntFunction<V> vertex, Function<V, Vec4> fragment) {
    for (int i = 0; i < indices.length; i += 3) {
      triangle(
          List.of(
              vertex.apply(indices[i]), vertex.apply(indices[i + 1]), vertex.apply(indices[i + 2])),
          fragment);
    }
    return this;
  }

  /** The nearest fragment of each sample. */
  BufferedImage opaque(Vec3 clear) {
    return image(all -> all.isEmpty() ? clear : all.getLast().color.get().rgb());
  }

  /** Folds each sample's fragments from far to near, and then finishes the colour. */
  BufferedImage blended(
      Vec3 clear, BiFunction<Vec3, Vec4, Vec3> blend, UnaryOperator<Vec3> finish) {
    return image(
        all -> {
          Vec3 color = clear;
          for (Fragment fragment : all) {
            color = blend.apply(color, fragment.color.get());
          }
          return finish.apply(color);
        });
  }

  DepthTexture2D depth() {
    float[] depths = new float[width * height];
    Arrays.fill(depths, 1);
    fragments.forEach((i, all) -> all.forEach(f -> depths[i] = Math.min(depths[i], f.depth)));
    return DepthTexture2D.of(width, height, depths);
  }

  private BufferedImage image(Function<List<Fragment>, Vec3> sampleColor) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    for (int pixel = 0; pixel < width * height; pixel++) {
      Vec3 sum = Vec3.ZERO;
      for (int s = 0; s < samples.length; s++) {
        List<Fragment> all = fragments.getOrDefault(pixel * samples.length + s, new ArrayList<>());
        all.sort(Comparator.comparingDouble(Fragment::depth).reversed());
        sum = sum.add(saturate(sampleColor.apply(all)));
      }
      image.setRGB(pixel % width, pixel / width, Pixels.argb(sum.div(samples.length)));
    }
    return image;
  }

  /** Works in homogeneous coordinates, which need no clipping and correct for perspective. */
  private <V extends Record> void triangle(List<V> corners, Function<V, Vec4> fragment) {
    List<Vec4> clip = corners.stream().map(corner -> (Vec4) component(corner, 0)).toList();
    Vec2 low = vec2(width, height);
    Vec2 high = Vec2.ZERO;
    for (Vec4 corner : clip) {
      Vec2 pixel =
          corner.xy().div(corner.w()).mul(vec2(0.5f, -0.5f)).add(0.5f).mul(vec2(width, height));
      low = min(low, corner.w() > 0 ? pixel : Vec2.ZERO);
      high = max(high, corner.w() > 0 ? pixel : vec2(width, height));
    }
    Vec3 depths = vec3(clip.get(0).z(), clip.get(1).z(), clip.get(2).z());
    for (int y = (int) Math.max(0, low.y()); y < Math.min(height, high.y()); y++) {
      for (int x = (int) Math.max(0, low.x()); x < Math.min(width, high.x()); x++) {
        Vec2 centre = vec2(x, y).add(0.5f);
        for (int s = 0; s < samples.length; s++) {
          Vec3 weights = weights(clip, vec2(x, y).add(samples[s]));
          float depth = dot(weights, depths);
          if (all(weights.greaterThanEqual(0)) && depth >= 0 && depth <= 1.00001f) {
            Supplier<Vec4> color =
                () ->
                    fragment.apply(
                        interpolate(corners, weights(clip, centre), vec4(centre, depth, 1)));
            fragments
                .computeIfAbsent((y * width + x) * samples.length + s, _ -> new ArrayList<>(2))
                .add(new Fragment(depth, color));
          }
        }
      }
    }
  }

  /** The multiples of the corners that add up to a point with w = 1 at this place. */
  private Vec3 weights(List<Vec4> clip, Vec2 place) {
    Vec2 screen = vec2(2 * place.x() / width - 1, 1 - 2 * place.y() / height);
    Vec3 x = vec3(clip.get(0).x(), clip.get(1).x(), clip.get(2).x());
    Vec3 y = vec3(clip.get(0).y(), clip.get(1).y(), clip.get(2).y());
    Vec3 w = vec3(clip.get(0).w(), clip.get(1).w(), clip.get(2).w());
    Vec3 areas = cross(x.sub(w.mul(screen.x())), y.sub(w.mul(screen.y())));
    return areas.div(dot(areas, w));
  }

  @SuppressWarnings("unchecked") // It is made by the class of the corners.
  private static <V extends Record> V interpolate(List<V> corners, Vec3 multiples, Vec4 fragCoord) {
    Vec3 weights = multiples.div(dot(multiples, Vec3.ONE));
    Class<?> type = corners.getFirst().getClass();
    Object[] values = new Object[type.getRecordComponents().length];
    values[0] = fragCoord;
    for (int i = 1; i < values.length; i++) {
      Object b = component(corners.get(1), i);
      Object c = component(corners.get(2), i);
      values[i] =
          switch (component(corners.get(0), i)) {
            case Vec2 a -> mat3x2(a, (Vec2) b, (Vec2) c).mul(weights);
            case Vec3 a -> mat3(a, (Vec3) b, (Vec3) c).mul(weights);
            case Vec4 a -> mat3x4(a, (Vec4) b, (Vec4) c).mul(weights);
            case Object other -> throw new AssertionError("cannot interpolate " + other);
          };
    }
    try {
      return (V) type.getDeclaredConstructors()[0].newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static final ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          return type.getRecordComponents();
        }
      };

  private static Object component(Record record, int index) {
    try {
      return COMPONENTS.get(record.getClass())[index].getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
