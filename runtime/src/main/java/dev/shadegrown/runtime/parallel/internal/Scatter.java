package dev.shadegrown.runtime.parallel.internal;

import static dev.shadegrown.Builtins.workgroupBarrier;

import dev.shadegrown.internal.Tiles;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntUnaryOperator;

/**
 * Moves each tile's keys, and values, to their places for one digit, keeping the order of equal
 * digits.
 *
 * <p>Lanes work in teams, which are subgroups where the device has them and single lanes elsewhere.
 * A team takes consecutive keys and has a counter for each digit, so larger teams leave room for
 * more digits: 256 for a team of 32, and 8 for a lone lane. The tile is put in order in shared
 * memory first, so that neighbouring lanes write neighbouring words.
 */
interface Scatter {
  /** Sorts last, both as an int and as a float. */
  int PADDING = Integer.MAX_VALUE;

  /** The digits that each member of a team brings counters for. */
  int DIGITS_PER_LANE = 8;

  Digit digit();

  /** Where each digit of each tile starts in the output. */
  int[] starts();

  int[] keys();

  int[] sortedKeys();

  /** Empty if there are none. */
  int[] values();

  int[] sortedValues();

  /** Adds each member's key to its counter, and returns how many came before this lane's. */
  interface Team {
    int rank(int counter, int digit);
  }

  default void move(int tile, int lane, int teamSize, Team team, AtomicIntegerArray shared) {
    int tiles = Tiles.count(keys().length);
    if (tile >= tiles) {
      return;
    }
    int first = (lane & -teamSize) * Tiles.ITEMS + (lane & (teamSize - 1));
    int counters = (lane & -teamSize) * DIGITS_PER_LANE;
    int[] held = new int[Tiles.ITEMS];
    int[] ranks = new int[Tiles.ITEMS];
    Tiles.read(
        i -> keys()[i], keys().length, PADDING, tile, first, teamSize, (k, key) -> held[k] = key);
    int start = starts()[Math.min(lane, digit().radix() - 1) * tiles + tile];
    for (int i = 0; i < DIGITS_PER_LANE; i++) {
      shared.set(i * Tiles.LANES + lane, 0);
    }
    workgroupBarrier();
    for (int k = 0; k < Tiles.ITEMS; k++) {
      ranks[k] = team.rank(counters + digit().of(held[k]), digit().of(held[k]));
    }
    workgroupBarrier();
    sumCounters(lane, teamSize, shared);
    workgroupBarrier();
    for (int k = 0; k < Tiles.ITEMS; k++) {
      ranks[k] += shared.get(counters + digit().of(held[k]));
    }
    shared.set(Tiles.SIZE + lane, start - shared.get(lane));
    workgroupBarrier();
    for (int k = 0; k < Tiles.ITEMS; k++) {
      shared.set(ranks[k], held[k]);
    }
    workgroupBarrier();

    int[] places = new int[Tiles.ITEMS];
    Tiles.write(
        keys().length,
        tile,
        lane,
        (k, at) -> {
          int key = shared.get(at);
          places[k] = shared.get(Tiles.SIZE + digit().of(key)) + at;
          sortedKeys()[places[k]] = key;
        });
    if (values().length > 0) {
      Tiles.read(
          i -> values()[i],
          values().length,
          0,
          tile,
          first,
          teamSize,
          (k, value) -> held[k] = value);
      workgroupBarrier();
      for (int k = 0; k < Tiles.ITEMS; k++) {
        shared.set(ranks[k], held[k]);
      }
      workgroupBarrier();
      Tiles.write(
          values().length, tile, lane, (k, at) -> sortedValues()[places[k]] = shared.get(at));
    }
  }

  /** Replaces each counter by the sum of those before it, by digit and then by team. */
  private static void sumCounters(int lane, int teamSize, AtomicIntegerArray shared) {
    int teamBits = Integer.numberOfTrailingZeros(Tiles.LANES / teamSize);
    IntUnaryOperator counter =
        order -> (order & ((1 << teamBits) - 1)) * teamSize * DIGITS_PER_LANE + (order >> teamBits);
    int own = 0;
    for (int i = 0; i < DIGITS_PER_LANE; i++) {
      own += shared.get(counter.applyAsInt(lane * DIGITS_PER_LANE + i));
    }
    int running =
        Tiles.before(
            own,
            0,
            Integer::sum,
            lane,
            i -> shared.get(Tiles.SIZE + i),
            (i, value) -> shared.set(Tiles.SIZE + i, value));
    for (int i = 0; i < DIGITS_PER_LANE; i++) {
      int at = counter.applyAsInt(lane * DIGITS_PER_LANE + i);
      int count = shared.get(at);
      shared.set(at, running);
      running += count;
    }
  }
}
