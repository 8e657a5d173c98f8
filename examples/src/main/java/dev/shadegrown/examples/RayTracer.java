package dev.shadegrown.examples;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;

/**
 * A recursive ray tracer in plain Java, with its own vectors: sealed shapes and materials, and
 * glass that sends out two rays. The body of {@link #renderOnJvm}'s loop is the whole shader.
 */
public final class RayTracer {
  private static final int BOUNCES = 6;
  private static final float EPSILON = 1e-3f;
  private static final float FAR = 1e9f;
  private static final Triple EYE = new Triple(0, 1.3f, -4.5f);
  private static final Triple SUN = new Triple(-0.48f, 0.8f, -0.36f);

  private RayTracer() {}

  /** A point, a direction or a colour. */
  record Triple(float x, float y, float z) {
    Triple plus(Triple other) {
      return new Triple(x + other.x, y + other.y, z + other.z);
    }

    Triple minus(Triple other) {
      return plus(other.times(-1));
    }

    Triple times(float factor) {
      return new Triple(x * factor, y * factor, z * factor);
    }

    Triple times(Triple other) {
      return new Triple(x * other.x, y * other.y, z * other.z);
    }

    float dot(Triple other) {
      return x * other.x + y * other.y + z * other.z;
    }

    Triple unit() {
      return times(1 / (float) Math.sqrt(dot(this)));
    }
  }

  record Ray(Triple origin, Triple direction) {
    Triple at(float distance) {
      return origin.plus(direction.times(distance));
    }
  }

  sealed interface Material {}

  record Matte(Triple colour) implements Material {}

  record Tiles(Triple even, Triple odd) implements Material {}

  record Mirror(Triple tint) implements Material {}

  record Glass(float index) implements Material {}

  /** Something that a ray can hit. */
  public sealed interface Shape {
    /** How far along the ray it is, or {@link #FAR}. */
    float distance(Ray ray);

    Triple normal(Triple point);

    Material material();
  }

  record Sphere(Triple centre, float radius, Material material) implements Shape {
    @Override
    public float distance(Ray ray) {
      Triple toCentre = centre.minus(ray.origin());
      float along = toCentre.dot(ray.direction());
      float squared = radius * radius - toCentre.dot(toCentre) + along * along;
      if (squared < 0) {
        return FAR;
      }
      float half = (float) Math.sqrt(squared);
      return along - half > EPSILON ? along - half : along + half > EPSILON ? along + half : FAR;
    }

    @Override
    public Triple normal(Triple point) {
      return point.minus(centre).unit();
    }
  }

  record Floor(float height, Material material) implements Shape {
    @Override
    public float distance(Ray ray) {
      float distance = (height - ray.origin().y()) / ray.direction().y();
      return distance > EPSILON && distance < 30 ? distance : FAR;
    }

    @Override
    public Triple normal(Triple point) {
      return new Triple(0, 1, 0);
    }
  }

  /** The index of the first shape that a ray hits, or -1. */
  static int nearest(Shape[] scene, Ray ray) {
    int nearest = -1;
    float least = FAR;
    for (int i = 0; i < scene.length; i++) {
      float distance = scene[i].distance(ray);
      if (distance < least) {
        least = distance;
        nearest = i;
      }
    }
    return nearest;
  }

  static Triple trace(Shape[] scene, Ray ray, int depth) {
    if (depth == BOUNCES) {
      return new Triple(0, 0, 0);
    }
    int hit = nearest(scene, ray);
    Triple direction = ray.direction();
    if (hit < 0) {
      return new Triple(0.8f, 0.88f, 1)
          .minus(new Triple(0.9f, 0.7f, 0.2f).times(Math.clamp(direction.y(), 0, 0.7f)));
    }
    Shape shape = scene[hit];
    Triple point = ray.at(shape.distance(ray));
    Triple outward = shape.normal(point);
    boolean entering = direction.dot(outward) < 0;
    Triple normal = entering ? outward : outward.times(-1);
    float cosine = -direction.dot(normal);
    Triple above = point.plus(normal.times(EPSILON));
    Ray reflected = new Ray(above, direction.plus(normal.times(2 * cosine)).unit());
    return switch (shape.material()) {
      case Matte(Triple colour) -> colour.times(light(scene, above, normal));
      case Tiles(Triple even, Triple odd) -> {
        int tile = (int) Math.floor(point.x()) + (int) Math.floor(point.z());
        yield (tile % 2 == 0 ? even : odd).times(light(scene, above, normal));
      }
      case Mirror(Triple tint) -> tint.times(trace(scene, reflected, depth + 1));
      case Glass(float index) -> {
        float ratio = entering ? 1 / index : index;
        float squared = 1 - ratio * ratio * (1 - cosine * cosine);
        Triple mirrored = trace(scene, reflected, depth + 1);
        if (squared <= 0) {
          yield mirrored;
        }
        Triple bent =
            direction.times(ratio).plus(normal.times(ratio * cosine - (float) Math.sqrt(squared)));
        Ray refracted = new Ray(point.minus(normal.times(EPSILON)), bent.unit());
        float share = 0.04f + 0.96f * (float) Math.pow(1 - cosine, 5);
        yield mirrored.times(share).plus(trace(scene, refracted, depth + 1).times(1 - share));
      }
    };
  }

  static float light(Shape[] scene, Triple point, Triple normal) {
    boolean shaded = nearest(scene, new Ray(point, SUN)) >= 0;
    return 0.2f + (shaded ? 0 : 0.8f * Math.max(0, normal.dot(SUN)));
  }

  static int pixel(Shape[] scene, int x, int y, int width, int height) {
    Triple through =
        new Triple((x + 0.5f - width / 2f) / height, 0.38f - (y + 0.5f) / height, 1.3f);
    Triple colour = trace(scene, new Ray(EYE, through.unit()), 0);
    return level(colour.x()) << 16 | level(colour.y()) << 8 | level(colour.z());
  }

  static int level(float light) {
    return Math.round(255 * (float) Math.sqrt(Math.clamp(light, 0, 1)));
  }

  /** The program as it was first written. */
  static void renderOnJvm(Shape[] scene, int width, int height, int[] pixels) {
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = pixel(scene, i % width, i / width, width, height);
    }
  }

  /** The same loop as a shader. */
  @Shader
  public record Render(Shape[] scene, int width, int height, int[] pixels) {
    /** Traces one pixel. */
    @ComputeEntry
    public void run(@Index int i) {
      pixels[i] = pixel(scene, i % width, i / width, width, height);
    }
  }

  /** Glass, a mirror and a ring of coloured balls, on a tiled floor. */
  public static Shape[] scene() {
    List<Shape> shapes = new ArrayList<>();
    shapes.add(
        new Floor(0, new Tiles(new Triple(0.85f, 0.85f, 0.8f), new Triple(0.12f, 0.16f, 0.22f))));
    shapes.add(new Sphere(new Triple(-1.05f, 0.9f, 0), 0.9f, new Glass(1.5f)));
    shapes.add(
        new Sphere(new Triple(1.1f, 1, 0.8f), 1, new Mirror(new Triple(0.95f, 0.8f, 0.55f))));
    for (int i = 0; i < 13; i++) {
      float x = (float) Math.sin(i * Math.TAU / 13);
      float z = (float) Math.cos(i * Math.TAU / 13);
      Triple colour = new Triple(0.5f + 0.45f * x, 0.35f + 0.3f * z, 0.5f - 0.45f * x);
      shapes.add(
          new Sphere(new Triple(2.9f * x, 0.25f, 1.4f + 2.6f * z), 0.25f, new Matte(colour)));
    }
    return shapes.toArray(Shape[]::new);
  }

  static BufferedImage image(int width, int height, int[] pixels) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, pixels, 0, width);
    return image;
  }

  static BufferedImage render(Gpu gpu, int width, int height) {
    int[] pixels = new int[width * height];
    gpu.run(new Render(scene(), width, height, pixels), pixels.length);
    return image(width, height, pixels);
  }

  /** Writes the picture to the file that is named, or else to {@code ray-tracer.png}. */
  public static void main(String[] args) throws IOException {
    Path file = Path.of(args.length > 0 ? args[0] : "ray-tracer.png");
    try (Gpu gpu = Gpu.open()) {
      ImageIO.write(render(gpu, 960, 540), "png", file.toFile());
    }
    System.out.println("wrote " + file);
  }
}
