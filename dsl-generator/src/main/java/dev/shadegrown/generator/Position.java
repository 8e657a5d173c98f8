package dev.shadegrown.generator;

import java.util.List;

/**
 * One way to name a texel in a load or a store, and its spelling in each language.
 *
 * @param parameters the declarations that follow the texture's
 * @param java the x, y and z
 * @param next the placeholder of the parameter after these
 */
record Position(String parameters, String wgsl, String glsl, String java, String next) {
  static List<Position> all(Dimension dimension) {
    return switch (dimension) {
      case CUBE, CUBE_ARRAY -> List.of();
      case D1 -> List.of(new Position(", int x", "$1", "ivec2($1, 0)", "$1, 0, 0", "$2"));
      case D2 ->
          List.of(
              vector(dimension, Kind.INT),
              vector(dimension, Kind.UINT),
              new Position(", int x, int y", "vec2i($1, $2)", "ivec2($1, $2)", "$1, $2, 0", "$3"));
      default -> List.of(vector(dimension, Kind.INT), vector(dimension, Kind.UINT));
    };
  }

  private static Position vector(Dimension dimension, Kind kind) {
    Shape shape = new Shape(kind, dimension.axes);
    String parameter = ", " + shape.java() + " texel";
    String components = shape.join(", ", "$1#");
    if (dimension.arrayed) {
      return new Position(
          parameter + ", int layer", "$1, $2", "ivec3($1, $2)", components + ", $2", "$3");
    }
    return new Position(
        parameter,
        "$1",
        kind == Kind.INT ? "$1" : shape.fill("{gI}($1)"),
        components + ", 0".repeat(3 - dimension.axes),
        "$2");
  }
}
