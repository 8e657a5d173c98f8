package dev.shadegrown.internal;

import java.util.Map;

/**
 * The parts of a variant's WGSL that are settled when a pipeline is made: numbers that stay the
 * same for it, and loops to be written out. wgpu-native wraps each loop in a trip counter, which
 * stops drivers from unrolling it, and only a dispatch knows how long most loops are.
 *
 * <p>A number has a key. Those from zero up are offsets in the parameters.
 */
public final class Placeholders {
  /** The key of the logarithm of the invocations that share a split loop. */
  public static final int LANE_BITS = -1;

  /** The key of a loop whose iterations the host does not know. */
  public static final int NO_KEY = Integer.MIN_VALUE;

  /** The key of a loop that always has the most iterations that it can. */
  public static final int ALWAYS_MOST = NO_KEY + 1;

  /** No loop is written out whole that has more turns. */
  public static final int MAX_TURNS = 64;

  /** In expression nodes, of a loop that is written out whole. */
  private static final int MAX_WHOLE = 30_000;

  /** The same of the turns that another loop takes at a time. */
  private static final int MAX_GROUP = 1200;

  /** The same where those hold loops that are written out, and so may have loads in common. */
  private static final int MAX_OUTER_GROUP = 8000;

  private static final int MAX_FACTOR = 16;

  // No name or comment in generated code holds a control character.
  private static final char OPEN = 1;
  private static final char CLOSE = 2;

  /**
   * What the compiler knows of a loop.
   *
   * @param size of one turn, in expression nodes, without the placeholder loops inside
   * @param emulatedSize the same on a device that needs our code for doubles
   * @param most a number of iterations that it never passes and mostly has, or 0
   * @param key of its iterations
   * @param scale -1 if the lanes divide the iterations with that key among them, and 1 if {@code
   *     most} is for each lane
   */
  public record Loop(int size, int emulatedSize, int most, int key, int scale) {
    /** The test of a {@code while} that runs as many turns as the unsigned variable $0 says. */
    public String template() {
      return OPEN
          + "$0,"
          + size
          + ","
          + emulatedSize
          + ","
          + most
          + ","
          + key
          + ","
          + scale
          + CLOSE;
    }
  }

  /** Finished code, with the size of the loops that it has written out. */
  private static final class Text {
    final StringBuilder code = new StringBuilder();
    long size;
    boolean loops;
  }

  private final String wgsl;
  private final Map<Integer, Integer> numbers;
  private final boolean emulates;

  private Placeholders(String wgsl, Map<Integer, Integer> numbers, boolean emulates) {
    this.wgsl = wgsl;
    this.numbers = numbers;
    this.emulates = emulates;
  }

  /** The key of the iterations of a schedule's n-th loop. */
  public static int loopKey(int n) {
    return -2 - n;
  }

  /** The text that stands for an {@code i32}. */
  public static String number(int key) {
    return String.valueOf(OPEN) + key + CLOSE;
  }

  /** Fills them in. A number that is not given belongs to another entry, and is zero. */
  static String fill(String wgsl, Map<Integer, Integer> numbers, boolean emulates) {
    return new Placeholders(wgsl, numbers, emulates).fill(0, wgsl.length()).code.toString();
  }

  private Text fill(int from, int to) {
    Text text = new Text();
    int done = from;
    for (int open = wgsl.indexOf(OPEN, done); open >= 0 && open < to; ) {
      int close = wgsl.indexOf(CLOSE, open);
      String[] fields = wgsl.substring(open + 1, close).split(",", -1);
      if (fields.length == 1) {
        int number = numbers.getOrDefault(Integer.valueOf(fields[0]), 0);
        text.code.append(wgsl, done, open).append("i32(").append(number).append(')');
        done = close + 1;
      } else {
        text.code.append(wgsl, done, wgsl.lastIndexOf("while", open));
        int start = wgsl.indexOf('{', close);
        done = endOfBlock(start);
        loop(fields, fill(start, done), text);
      }
      open = wgsl.indexOf(OPEN, done);
    }
    text.code.append(wgsl, done, to);
    return text;
  }

  private int endOfBlock(int start) {
    int at = start + 1;
    for (int depth = 1; depth > 0; at++) {
      depth += wgsl.charAt(at) == '{' ? 1 : wgsl.charAt(at) == '}' ? -1 : 0;
    }
    return at;
  }

  private void loop(String[] fields, Text body, Text out) {
    String turns = fields[0];
    String turn = body.code.toString();
    long size = Long.parseLong(fields[emulates ? 2 : 1]) + body.size;
    int scale = Integer.parseInt(fields[5]) * numbers.getOrDefault(LANE_BITS, 0);
    int shift = Math.max(0, -scale);
    int most = Integer.parseInt(fields[3]) << Math.max(0, scale);
    int key = Integer.parseInt(fields[4]);
    int trips = key == ALWAYS_MOST ? most : numbers.getOrDefault(key, -1);
    int whole = trips >> shift;
    if (trips >= 0 && whole <= MAX_TURNS && !body.loops && (whole + 1) * size <= MAX_WHOLE) {
      // It has no turn at all if its end has wrapped.
      String rest = whole << shift == trips ? "" : when(turns + " > " + whole, turn);
      out.code.append(when(turns + " != 0", turn.repeat(whole) + rest));
      out.size += (whole + 1) * size;
      return;
    }
    long room = body.loops ? 1 : Math.max(1, (body.size > 0 ? MAX_OUTER_GROUP : MAX_GROUP) / size);
    int factor = Integer.highestOneBit((int) Math.min(room, MAX_FACTOR));
    StringBuilder loop = new StringBuilder("for (; ").append(turns).append(" >= ").append(factor);
    loop.append("; ").append(turns).append(" -= ").append(factor).append(") {");
    loop.append(turn.repeat(factor)).append('}');
    for (int rest = factor / 2; rest > 0; rest /= 2) {
      loop.append(when("(" + turns + " & " + rest + ") != 0", turn.repeat(rest)));
    }
    if (most > 0 && most <= MAX_TURNS && !body.loops && most * size <= MAX_WHOLE) {
      out.code.append(when(turns + " == " + most, turn.repeat(most)));
      out.code.append(" else {").append(loop).append('}');
    } else {
      out.code.append(loop);
    }
    out.loops = true;
  }

  private static String when(String test, String code) {
    return "if " + test + " {" + code + "}";
  }
}
