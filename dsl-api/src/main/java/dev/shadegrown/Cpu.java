package dev.shadegrown;

import dev.shadegrown.internal.cpu.Dispatch;

/**
 * Runs compute entries on the JVM, where breakpoints and unit tests work.
 *
 * <p>The counts are items for an entry with an {@link Index}, and workgroups for any other. Of
 * several entries, the default is the only one that fits the verb, or else the one named {@code
 * run}.
 *
 * <p>Invocations run one at a time, in a scrambled order that is the same on every run, so code
 * that depends on their order shows itself. Barriers, workgroup memory, textures and subgroups (of
 * 32) all work. What an invocation throws comes through as it is. {@link Half} data is rounded
 * before and after the run.
 */
public final class Cpu {
  private Cpu() {}

  /** Runs the shader's compute entry over one dimension. */
  public static void run(Object shader, int x) {
    run(shader, x, 1, 1);
  }

  /** Runs the shader's compute entry over two dimensions. */
  public static void run(Object shader, int x, int y) {
    run(shader, x, y, 1);
  }

  /** Runs the shader's compute entry over three dimensions. */
  public static void run(Object shader, int x, int y, int z) {
    Dispatch.run(shader, null, new IVec3(x, y, z), false);
  }

  /** Runs the named compute entry over one dimension. */
  public static void run(Object shader, String entry, int x) {
    run(shader, entry, x, 1, 1);
  }

  /** Runs the named compute entry over two dimensions. */
  public static void run(Object shader, String entry, int x, int y) {
    run(shader, entry, x, y, 1);
  }

  /** Runs the named compute entry over three dimensions. */
  public static void run(Object shader, String entry, int x, int y, int z) {
    Dispatch.run(shader, entry, new IVec3(x, y, z), false);
  }

  /** Runs workgroups of the shader's compute entry in one dimension. */
  public static void dispatch(Object shader, int x) {
    dispatch(shader, x, 1, 1);
  }

  /** Runs workgroups of the shader's compute entry in two dimensions. */
  public static void dispatch(Object shader, int x, int y) {
    dispatch(shader, x, y, 1);
  }

  /** Runs workgroups of the shader's compute entry in three dimensions. */
  public static void dispatch(Object shader, int x, int y, int z) {
    Dispatch.run(shader, null, new IVec3(x, y, z), true);
  }

  /** Runs workgroups of the named compute entry in one dimension. */
  public static void dispatch(Object shader, String entry, int x) {
    dispatch(shader, entry, x, 1, 1);
  }

  /** Runs workgroups of the named compute entry in two dimensions. */
  public static void dispatch(Object shader, String entry, int x, int y) {
    dispatch(shader, entry, x, y, 1);
  }

  /** Runs workgroups of the named compute entry in three dimensions. */
  public static void dispatch(Object shader, String entry, int x, int y, int z) {
    Dispatch.run(shader, entry, new IVec3(x, y, z), true);
  }
}
