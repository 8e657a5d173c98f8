package dev.shadegrown.runtime;

/**
 * A box of texels.
 *
 * @param x its left edge
 * @param y its top edge
 * @param z its first layer, or its first slice of a volume
 * @param width in texels
 * @param height in texels
 * @param depth in layers or slices
 */
public record Region(int x, int y, int z, int width, int height, int depth) {
  /** Checks that nothing is negative. */
  public Region {
    if ((x | y | z | width | height | depth) < 0) {
      throw new IllegalArgumentException("a region's corner and sides cannot be negative");
    }
  }

  /** A rectangle of the first layer. */
  public Region(int x, int y, int width, int height) {
    this(x, y, 0, width, height, 1);
  }
}
