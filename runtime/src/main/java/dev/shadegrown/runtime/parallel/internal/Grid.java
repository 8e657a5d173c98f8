package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.runtime.Binder;

/** Dispatches a kernel that takes one tile in each workgroup. */
final class Grid {
  private static final int MAX_GROUPS = 65535;

  private Grid() {}

  /** Runs at least one workgroup for each tile, in rows if there are too many for one. */
  static void dispatch(Binder binder, String entry, int tiles) {
    int rows = Math.ceilDiv(tiles, MAX_GROUPS);
    binder.dispatch(entry, Math.ceilDiv(tiles, rows), rows, 1);
  }
}
