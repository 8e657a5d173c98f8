package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.log2;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Window;
import java.io.IOException;

/**
 * The Mandelbrot set, magnified a million million times. Floats give out at about 10^5; doubles
 * work in every browser too, which computes them in integers.
 *
 * @param resolution the size of the picture
 * @param depth the magnification as a power of ten, from 0 to 13; default 12
 * @param real the centre; default -0.10109636384562216
 * @param imaginary default 0.9562865108091415
 */
@Shader
public record DeepZoom(Vec2 resolution, float depth, double real, double imaginary) {
  /** A point where three branches meet at every scale. */
  static final double REAL = -0.10109636384562216;

  static final double IMAGINARY = 0.9562865108091415;
  private static final int STEPS = 200;

  @VertexEntry
  Corner vertex(@VertexIndex int index) {
    return Corner.of(index);
  }

  @FragmentEntry
  Vec4 fragment(Corner in) {
    // The offset is tiny, so a float holds it well. Only its sum with the centre needs a double.
    Vec2 offset =
        in.screen().mul(resolution).mul(1.5f * (float) Math.pow(10, -depth) / resolution.y());
    double cx = real + offset.x();
    double cy = imaginary + offset.y();
    double x = 0;
    double y = 0;
    for (int step = 0; step < STEPS; step++) {
      double next = (x + y) * (x - y) + cx;
      y = (x + x) * y + cy;
      x = next;
      float size = vec2((float) x, (float) y).length();
      if (size > 64) {
        return colour(step - log2(log2(size)));
      }
    }
    return vec4(0, 0, 0, 1);
  }

  /** Takes the steps until the orbit escaped, with a fraction that hides the bands. */
  private static Vec4 colour(float steps) {
    return vec4(cos(vec3(0, 0.7f, 1.3f).add(0.3f * steps)).mul(0.5f).add(0.5f), 1);
  }

  static void play(Gpu gpu, Window window, float firstDepth) {
    window.loop(
        frame -> {
          float depth = (firstDepth + 0.5f * frame.seconds()) % 13;
          var zoom =
              DeepZoomGpu.bind(gpu, vec2(frame.size()), depth, REAL, IMAGINARY)
                  .pipeline(DrawState.OPAQUE);
          gpu.render(frame.clear(0, 0, 0, 1), pass -> pass.draw(zoom.vertex().count(3)));
        });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("deep-zoom", 1, args, (gpu, window) -> play(gpu, window, 12));
  }
}
