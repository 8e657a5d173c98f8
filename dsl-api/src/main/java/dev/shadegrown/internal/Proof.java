package dev.shadegrown.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * A formula that the compiler derives from a compute entry, and that the runtime evaluates on the
 * numbers of a dispatch, to learn which of the entry's checks that dispatch could fail.
 *
 * <p>Its text is a list of steps, each a word and two numbers. A step's value is a {@link Range}:
 * the one that {@code RANGE} states, an {@link Input}, or a {@link RangeOp} of two earlier steps.
 * {@code DOUBT} gives a step and a bit of the shader's constant {@code checks}, which must be set
 * unless that step is empty.
 */
public final class Proof {
  /** The bits of {@code checks} below this turn checks on; the rest, signed division. */
  public static final int FIRST_SIGN_BIT = 24;

  public static final int CHECK_BITS = (1 << FIRST_SIGN_BIT) - 1;

  /** The word of a step that states its bounds. */
  public static final String RANGE = "RANGE";

  /** The word of a step that sets bits. */
  public static final String DOUBT = "DOUBT";

  /** What a formula reads of a dispatch. The step's first number says which. */
  public enum Input {
    /** The word at an offset in the parameters. */
    PARAM,
    /** An override, by its position. */
    CONSTANT,
    /** The items, or else the workgroups, on an axis. */
    EXTENT
  }

  /** Gives the inputs of one dispatch. */
  public interface Source {
    long range(Input input, int which);
  }

  private record Read(int step, Input input, int which) {}

  private record Operation(int step, RangeOp op, int left, int right) {}

  private record Doubt(int step, int bits) {}

  private final List<Read> reads = new ArrayList<>();
  private final List<Operation> operations = new ArrayList<>();
  private final List<Doubt> claims = new ArrayList<>();
  private final long[] values;
  private boolean evaluated;
  private int doubts;

  public Proof(String text) {
    String[] words = text.split(" ", -1);
    values = new long[words.length / 3];
    for (int step = 0; step < values.length; step++) {
      String word = words[3 * step];
      int first = Integer.parseInt(words[3 * step + 1]);
      int second = Integer.parseInt(words[3 * step + 2]);
      switch (word) {
        case RANGE -> values[step] = Range.of(first, second);
        case DOUBT -> claims.add(new Doubt(first, second));
        case "PARAM", "CONSTANT", "EXTENT" -> reads.add(new Read(step, Input.valueOf(word), first));
        default -> operations.add(new Operation(step, RangeOp.valueOf(word), first, second));
      }
    }
  }

  /** The bits that a dispatch needs. It computes only if an input differs from the last time. */
  public int doubts(Source source) {
    for (int i = 0; i < reads.size(); i++) {
      Read read = reads.get(i);
      long range = source.range(read.input, read.which);
      evaluated &= values[read.step] == range;
      values[read.step] = range;
    }
    if (!evaluated) {
      for (int i = 0; i < operations.size(); i++) {
        Operation next = operations.get(i);
        values[next.step] = next.op.apply(values[next.left], values[next.right]);
      }
      doubts = 0;
      for (int i = 0; i < claims.size(); i++) {
        doubts |= values[claims.get(i).step] == Range.EMPTY ? 0 : claims.get(i).bits;
      }
      evaluated = true;
    }
    return doubts;
  }
}
