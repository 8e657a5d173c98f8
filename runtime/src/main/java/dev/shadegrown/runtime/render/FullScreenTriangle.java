package dev.shadegrown.runtime.render;

import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.ScalarType;
import java.util.Locale;
import java.util.Objects;

/** The vertex stage for a shader that has none: one triangle over the whole target. */
final class FullScreenTriangle {
  static final String ENTRY = "cover";
  static final int VERTICES = 3;

  private FullScreenTriangle() {}

  /**
   * WGSL that gives each varying of a fragment entry the position, from 0 to 1 and from the top
   * left.
   */
  static String wgsl(String name, EntryPoint fragment) {
    StringBuilder members = new StringBuilder();
    StringBuilder values = new StringBuilder();
    for (EntryPoint.Port input : fragment.inputs()) {
      if (input.location() == null) {
        continue;
      }
      if (input.type() != ScalarType.F32 || input.components() != 2) {
        throw new IllegalArgumentException(
            name
                + " takes "
                + input.name()
                + ", which needs a @VertexEntry; without one it can take only built-ins and a"
                + " Vec2");
      }
      members
          .append("@location(")
          .append(input.location())
          .append(") ")
          .append(interpolation(input));
      members.append("uv").append(input.location()).append(": vec2f, ");
      values.append(", uv");
    }
    return String.format(
        Locale.ROOT,
        """
        struct Corner { @builtin(position) at: vec4f, %s}

        @vertex fn cover(@builtin(vertex_index) i: u32) -> Corner {
          let uv = vec2f(f32(i & 2u), f32(i & 1u) * 2.0);
          return Corner(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0)%s);
        }
        """,
        members,
        values);
  }

  /** wgpu tells a stated default from an omitted one, and the compiler omits it. */
  private static String interpolation(EntryPoint.Port input) {
    String kind = Objects.requireNonNullElse(input.interpolation(), "perspective");
    if (input.sampling() == null) {
      return kind.equals("perspective") ? "" : "@interpolate(" + kind + ") ";
    }
    return "@interpolate(" + kind + ", " + input.sampling() + ") ";
  }
}
