package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.TAU_F;
import static dev.shadegrown.Builtins.atan2;
import static dev.shadegrown.Builtins.clamp;
import static dev.shadegrown.Builtins.length;
import static dev.shadegrown.Builtins.mat2;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.min;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.round;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Mat2;
import dev.shadegrown.PerInstance;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Key;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Rng;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A flock from three rules: two buffers that swap, and then serve as instances. The mouse scares
 * it.
 */
public final class Boids {
  /** The world wraps around at this distance from its centre. */
  static final Vec2 EDGE = vec2(1.6f, 0.9f);

  private Boids() {}

  record Boid(Vec2 position, Vec2 velocity) {}

  @Shader
  record Fly(Boid[] before, Boid[] after, Vec2 hawk, float dt) {
    private static final float SIGHT = 0.13f;
    private static final float ROOM = 0.045f;

    @ComputeEntry
    void run(@Index int i) {
      Boid me = before[i];
      Vec2 towardsFlock = Vec2.ZERO;
      Vec2 heading = Vec2.ZERO;
      Vec2 away = Vec2.ZERO;
      int seen = 0;
      for (Boid other : before) {
        Vec2 offset = wrap(other.position().sub(me.position()));
        float gap = length(offset);
        if (gap > 0 && gap < SIGHT) {
          towardsFlock = towardsFlock.add(offset);
          heading = heading.add(other.velocity().sub(me.velocity()));
          away = away.sub(offset.mul(max(ROOM - gap, 0) / (ROOM * gap)));
          seen++;
        }
      }
      Vec2 steering = towardsFlock.mul(4).add(heading.mul(3)).div(max(seen, 1)).add(away);
      Vec2 fromHawk = me.position().sub(hawk);
      steering = steering.add(fromHawk.mul(40 * smoothstep(0, 0.3f, 0.3f - length(fromHawk))));

      Vec2 velocity = me.velocity().add(steering.mul(dt));
      velocity = normalize(velocity).mul(clamp(length(velocity), 0.25f, 0.45f));
      after[i] = new Boid(wrap(me.position().add(velocity.mul(dt))), velocity);
    }

    private static Vec2 wrap(Vec2 p) {
      Vec2 span = EDGE.mul(2);
      return p.sub(span.mul(round(p.div(span))));
    }
  }

  @Shader
  record Paint() {
    private static final Vec2[] DART = {
      vec2(0.024f, 0), vec2(-0.012f, 0.008f), vec2(-0.012f, -0.008f)
    };

    record Varyings(@ClipPosition Vec4 clip, Vec3 color) {}

    @VertexEntry
    Varyings vertex(@VertexIndex int corner, @PerInstance Boid boid) {
      Vec2 ahead = normalize(boid.velocity());
      Mat2 turn = mat2(ahead, vec2(-ahead.y(), ahead.x()));
      Vec2 position = boid.position().add(turn.mul(DART[corner]));
      Vec3 color = Shading.palette(atan2(ahead.y(), ahead.x()) / TAU_F);
      return new Varyings(vec4(position.div(EDGE), 0, 1), color.mul(corner == 0 ? 3 : 0.6f));
    }

    @FragmentEntry
    Vec4 fragment(Varyings in) {
      return Shading.display(in.color());
    }
  }

  static Boid[] flock(int count) {
    Rng rng = new Rng(7);
    Boid[] flock = new Boid[count];
    Arrays.setAll(
        flock,
        unused -> new Boid(rng.nextVec2().mul(2).sub(1).mul(EDGE), rng.onCircle().mul(0.3f)));
    return flock;
  }

  /** Returns the flock as it is at the end. */
  static Boid[] play(Gpu gpu, Window window, Boid[] start) {
    var flocks = new ArrayList<>(List.of(gpu.buffer(start), gpu.buffer(start)));
    var paint = Boids_PaintGpu.bind(gpu).pipeline(DrawState.OPAQUE);
    window
        .samples(4)
        .loop(
            frame -> {
              Vec2 hawk = frame.isDown(Key.MOUSE_LEFT) ? frame.mouseClip().mul(EDGE) : vec2(100);
              Boids_FlyGpu.bind(
                      gpu, flocks.get(0), flocks.get(1), hawk, min(frame.deltaSeconds(), 0.05f))
                  .run(start.length);
              Collections.swap(flocks, 0, 1);
              gpu.render(
                  frame.clear(0.04f, 0.05f, 0.1f, 1),
                  pass -> pass.draw(paint.vertex(flocks.get(0)).count(3)));
            });
    return flocks.get(0).read();
  }

  public static void main(String[] args) throws IOException {
    Demo.show("boids", 200, args, (gpu, window) -> play(gpu, window, flock(1500)));
  }
}
