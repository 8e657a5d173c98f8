package dev.shadegrown.runtime.parallel.internal;

import static dev.shadegrown.Builtins.workgroupBarrier;

import dev.shadegrown.internal.Tile;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntUnaryOperator;

/**
 * Moves each tile's keys, and values, to their places for one digit, keeping the order of equal
 * digits.
 *
 * <p>Lanes work in teams, which are subgroups where the device has them and single lanes elsewhere.
 * A team takes consecutive keys and has a counter for each digit, so larger teams leave room for
 * more digits: 256 for a team of 32, and 8 for a lone lane. The tile is put in order in shared
 * memory first, so that neighbouring lanes write neighbouring words. It holds one word of each
 * element at a time.
 */
interface Scatter {
  /** Sorts last, both as an int and as a float. */
  int PADDING = Integer.MAX_VALUE;

  /** The digits that each member of a team brings counters for. */
  int DIGITS_PER_LANE = 8;

  ElementType type();

  /** The ints that one value takes. */
  int valueWidth();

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

  /** Sends a tile of elements to the places that were found for its keys. */
  interface Mover {
    void moveWord(int[] from, int[] to, int width, int word);

    default void moveAll(int[] from, int[] to, int width) {
      moveWord(from, to, width, 0);
      if (width == 2) {
        moveWord(from, to, width, 1);
      }
    }
  }

  default void move(int index, int lane, int teamSize, Team team, AtomicIntegerArray shared) {
    Tile<Integer> tile = type().tileOf(keys(), index, lane);
    if (!tile.exists()) {
      return;
    }
    int tiles = Tile.count(tile.length(), 1);
    int first = (lane & -teamSize) * Tile.ITEMS + (lane & (teamSize - 1));
    int counters = (lane & -teamSize) * DIGITS_PER_LANE;
    int[] held = new int[Tile.ITEMS];
    int[] ranks = new int[Tile.ITEMS];
    tile.read(
        i -> digit().word(type(), keys(), i), PADDING, first, teamSize, (k, key) -> held[k] = key);
    int start = starts()[Math.min(lane, digit().radix() - 1) * tiles + index];
    for (int i = 0; i < DIGITS_PER_LANE; i++) {
      shared.set(i * Tile.LANES + lane, 0);
    }
    workgroupBarrier();
    for (int k = 0; k < Tile.ITEMS; k++) {
      ranks[k] = team.rank(counters + digit().of(type(), held[k]), digit().of(type(), held[k]));
    }
    workgroupBarrier();
    sumCounters(tile, teamSize, shared);
    workgroupBarrier();
    for (int k = 0; k < Tile.ITEMS; k++) {
      ranks[k] += shared.get(counters + digit().of(type(), held[k]));
    }
    shared.set(Tile.SIZE + lane, start - shared.get(lane));
    workgroupBarrier();
    for (int k = 0; k < Tile.ITEMS; k++) {
      shared.set(ranks[k], held[k]);
    }
    workgroupBarrier();

    int[] places = new int[Tile.ITEMS];
    tile.forEach(
        (k, at) -> {
          int key = shared.get(at);
          places[k] = shared.get(Tile.SIZE + digit().of(type(), key)) + at;
          if (type().width() == 1) {
            sortedKeys()[places[k]] = key;
          }
        });
    Mover mover =
        (from, to, width, word) -> {
          tile.read(i -> from[i * width + word], 0, first, teamSize, (k, bits) -> held[k] = bits);
          workgroupBarrier();
          for (int k = 0; k < Tile.ITEMS; k++) {
            shared.set(ranks[k], held[k]);
          }
          workgroupBarrier();
          tile.forEach((k, at) -> to[places[k] * width + word] = shared.get(at));
        };
    if (type().width() == 2) {
      mover.moveAll(keys(), sortedKeys(), 2);
    }
    if (values().length > 0) {
      mover.moveAll(values(), sortedValues(), valueWidth());
    }
  }

  /** Replaces each counter by the sum of those before it, by digit and then by team. */
  private static void sumCounters(Tile<Integer> tile, int teamSize, AtomicIntegerArray shared) {
    int lane = tile.lane();
    int teamBits = Integer.numberOfTrailingZeros(Tile.LANES / teamSize);
    IntUnaryOperator counter =
        order -> (order & ((1 << teamBits) - 1)) * teamSize * DIGITS_PER_LANE + (order >> teamBits);
    int own = 0;
    for (int i = 0; i < DIGITS_PER_LANE; i++) {
      own += shared.get(counter.applyAsInt(lane * DIGITS_PER_LANE + i));
    }
    int running =
        tile.before(
            own,
            0,
            Integer::sum,
            i -> shared.get(Tile.SIZE + i),
            (i, value) -> shared.set(Tile.SIZE + i, value));
    for (int i = 0; i < DIGITS_PER_LANE; i++) {
      int at = counter.applyAsInt(lane * DIGITS_PER_LANE + i);
      int count = shared.get(at);
      shared.set(at, running);
      running += count;
    }
  }
}
