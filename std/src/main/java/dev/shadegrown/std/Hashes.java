package dev.shadegrown.std;

import dev.shadegrown.IVec2;
import dev.shadegrown.IVec3;
import dev.shadegrown.ShaderLibrary;

/** Integer hashes, which give the same bits on every GPU and on the JVM. Not for secrets. */
@ShaderLibrary
public final class Hashes {
  private Hashes() {}

  /** Scrambles the bits of {@code x}. No two inputs give the same result. */
  public static int hash(int x) {
    return permute(x * 747796405 + 0xAC564B05);
  }

  /** Hashes two numbers. */
  public static int hash(int x, int y) {
    return hash(x + hash(y));
  }

  /** Hashes a cell of a grid. */
  public static int hash(IVec2 cell) {
    return hash(cell.x(), cell.y());
  }

  /** Hashes a cell of a volume. */
  public static int hash(IVec3 cell) {
    return hash(cell.x(), hash(cell.y()) + hash(~cell.z()) * 3);
  }

  /** Turns random bits into a float from 0 to below 1. */
  public static float unit(int bits) {
    return (float) (bits >>> 8) * 0x1p-24f;
  }

  /** The output function of the PCG generator with 32 bits of state (RXS M XS). */
  static int permute(int state) {
    int word = ((state >>> ((state >>> 28) + 4)) ^ state) * 277803737;
    return (word >>> 22) ^ word;
  }
}
