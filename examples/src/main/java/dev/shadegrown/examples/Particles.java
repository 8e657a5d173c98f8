package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.abs;
import static dev.shadegrown.Builtins.cross;
import static dev.shadegrown.Builtins.exp;
import static dev.shadegrown.Builtins.lengthSquared;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.min;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Rng;
import java.io.IOException;

/** A galaxy of mutable objects, which one shader moves in place and another adds up as light. */
public final class Particles {
  private Particles() {}

  /**
   * A star on an ellipse about the centre. The ellipses turn a little from each to the next, and
   * the arms are where they crowd.
   */
  static final class Star {
    Vec3 position;
    float pull;
    Vec3 velocity;
    float size;
    Vec3 light;

    Star(Vec3 position, float pull, Vec3 velocity, float size, Vec3 light) {
      this.position = position;
      this.pull = pull;
      this.velocity = velocity;
      this.size = size;
      this.light = light;
    }

    /** Kicks half-way through the drift, which keeps the orbit from spiralling out. */
    void advance(float dt) {
      position = position.add(velocity.mul(dt / 2));
      velocity = velocity.sub(position.mul(pull * dt));
      position = position.add(velocity.mul(dt / 2));
    }
  }

  @Shader
  record Move(Star[] stars, float dt) {
    @ComputeEntry
    void run(@Index int i) {
      stars[i].advance(dt);
    }
  }

  @Shader
  record Glow(Camera camera, float aspect, Star[] stars) {
    record Varyings(@ClipPosition Vec4 clip, Vec2 offset, Vec3 light) {}

    /** A triangle around each star, which faces the eye. */
    @VertexEntry
    Varyings vertex(@VertexIndex int index) {
      Star star = stars[index / 3];
      Vec2 offset = Mesh.around(index % 3 / 3f).xz().mul(2);
      Vec4 clip =
          camera.clip(star.position).add(vec4(offset.mul(star.size).div(vec2(aspect, 1)), 0, 0));
      return new Varyings(clip, offset, star.light);
    }

    @FragmentEntry
    Vec4 fragment(Varyings in) {
      float falloff = max(1 - lengthSquared(in.offset()), 0);
      return vec4(in.light().mul(falloff * falloff), 0);
    }
  }

  static Star[] galaxy(int count) {
    Rng rng = new Rng(5);
    Star[] stars = new Star[count];
    for (int i = 0; i < count; i++) {
      float radius = 0.02f + 0.55f * abs(rng.nextGaussian()) + 0.3f * rng.nextFloat();
      Vec3 longAxis = Mesh.around(-0.62f * radius + 0.02f * rng.nextGaussian()).mul(radius);
      Vec3 shortAxis = cross(vec3(0, 0.7f, 0), longAxis);
      float rate = 0.3f / (0.2f + radius);
      Vec2 phase = rng.onCircle();
      Vec3 position =
          longAxis
              .mul(phase.x())
              .add(shortAxis.mul(phase.y()))
              .withY(0.07f * exp(-2 * radius) * rng.nextGaussian());
      Vec3 velocity = shortAxis.mul(phase.x()).sub(longAxis.mul(phase.y())).mul(rate);
      Vec3 tint = mix(vec3(1, 0.55f, 0.25f), vec3(0.25f, 0.45f, 1), smoothstep(0.1f, 0.8f, radius));
      boolean bright = i % 20 == 0;
      stars[i] =
          new Star(
              position,
              rate * rate,
              velocity,
              bright ? 0.012f : 0.055f,
              bright ? tint.add(0.2f).mul(0.45f) : tint.mul(0.03f));
    }
    return stars;
  }

  static Camera camera(float seconds, float aspect) {
    return Camera.orbit(vec3(0, -0.2f, 0), 1.9f, 1.55f, 0.03f * seconds, aspect);
  }

  /** Returns the stars as they are at the end. */
  static Star[] play(Gpu gpu, Window window, Star[] start) {
    GpuBuffer<Star[]> stars = gpu.buffer(start);
    var move = Particles_MoveGpu.bind(gpu, stars, 0);
    window.loop(
        frame -> {
          move.dt(min(frame.deltaSeconds(), 0.05f)).run(start.length);
          var glow =
              Particles_GlowGpu.bind(
                      gpu, camera(frame.seconds(), frame.aspect()), frame.aspect(), stars)
                  .pipeline(DrawState.ADDITIVE);
          gpu.render(
              frame.clear(0.01f, 0.01f, 0.03f, 1),
              pass -> pass.draw(glow.vertex().count(3 * start.length)));
        });
    return stars.read();
  }

  public static void main(String[] args) throws IOException {
    Demo.show("particles", 10, args, (gpu, window) -> play(gpu, window, galaxy(80_000)));
  }
}
