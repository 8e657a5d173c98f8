package dev.shadegrown.generator;

/** The shapes of textures. */
enum Dimension {
  D1("Texture1D", "a row", 1, false, "int width", "$0, 1, 1"),
  D2("Texture2D", "a grid", 2, false, "int width, int height", "$0, $1, 1"),
  D2_ARRAY(
      "Texture2DArray",
      "layers of grids",
      2,
      true,
      "int width, int height, int layers",
      "$0, $1, $2"),
  D3("Texture3D", "a volume", 3, false, "int width, int height, int depth", "$0, $1, $2"),
  CUBE(
      "TextureCube",
      "the faces +x, -x, +y, -y, +z and -z of a cube",
      3,
      false,
      "int size",
      "$0, $0, 6"),
  CUBE_ARRAY(
      "TextureCubeArray", "layers of cubes", 3, true, "int size, int layers", "$0, $0, 6 * $1"),
  MULTISAMPLED(
      "MultisampledTexture2D",
      "a grid with four samples to a texel",
      2,
      false,
      "int width, int height",
      "$0, $1, 1");

  final String type;
  final String prose;
  final int axes;
  final boolean arrayed;

  /** The parameters of a factory that give the size. */
  final String sizeParameters;

  /** Width, height, and depth or layers, from those parameters. */
  final String extent;

  Dimension(
      String type, String prose, int axes, boolean arrayed, String sizeParameters, String extent) {
    this.type = type;
    this.prose = prose;
    this.axes = axes;
    this.arrayed = arrayed;
    this.sizeParameters = sizeParameters;
    this.extent = extent;
  }

  boolean isCube() {
    return this == CUBE || this == CUBE_ARRAY;
  }

  boolean hasMipmaps() {
    return this != D1 && this != MULTISAMPLED;
  }

  /** The template itself, or nothing for cube arrays, which GLSL ES 3.10 lacks. */
  String glsl(String template) {
    return this == CUBE_ARRAY ? "" : template;
  }
}
