import static dev.shadegrown.Builtins.inverseSqrt;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.PerInstance;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;

/** A grain of dust that circles the origin. */
record Mote(Vec2 position, Vec2 velocity) {}

/**
 * Moves each mote under the pull of a unit mass at the origin.
 *
 * @param dt the time step
 */
@Shader
record Orbit(Mote[] motes, float dt) {
  @ComputeEntry
  void step(@Index int i) {
    Vec2 position = motes[i].position();
    float near = inverseSqrt(position.dot(position));
    Vec2 velocity = motes[i].velocity().sub(position.mul(near * near * near * dt));
    motes[i] = new Mote(position.add(velocity.mul(dt)), velocity);
  }
}

/** Draws a small square for each mote. */
@Shader
record Dots(float radius, Vec3 color) {
  @VertexEntry
  Vec4 vertex(@VertexIndex int corner, @PerInstance Mote mote) {
    Vec2 offset = vec2(corner % 2, corner / 2).mul(2).sub(1);
    return vec4(mote.position().add(offset.mul(radius)), 0, 1);
  }

  @FragmentEntry
  Vec4 fragment() {
    return vec4(color, 1);
  }
}
