package dev.shadegrown.internal;

import dev.shadegrown.generated.Encoded;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A binding in which two items of an entry might meet at a slot. Threads of the JVM can share a
 * dispatch if, in each such binding, its items stay apart or only accumulate.
 *
 * @param entry its position among the shader's entries
 * @param overlap asks for a bit in a dispatch whose items might meet
 * @param accumulated all the slots that the entry changes, if it does nothing else with them; else
 *     empty. No slot is under two combiners
 */
public record SharedBinding(int entry, Proof overlap, List<Slots> accumulated) {
  /** How two partial results make one. */
  public enum Combiner {
    ADD,
    AND,
    OR,
    XOR,
    MIN,
    MAX,
    UNSIGNED_MIN,
    UNSIGNED_MAX
  }

  /** The slots at the end of a path that starts at the shader. */
  public record Slots(Combiner combiner, List<Step> path) {}

  /**
   * A field, or some elements of an array.
   *
   * @param field empty for elements
   * @param stride 0 for the first element alone
   */
  public record Step(String field, int first, int stride) {
    /** The step to a field. */
    public Step(String field) {
      this(field, 0, 0);
    }
  }

  static void write(List<Slots> accumulated, Consumer<Object> out) {
    out.accept(accumulated.size());
    for (Slots slots : accumulated) {
      out.accept(slots.combiner);
      out.accept(slots.path.size());
      for (Step step : slots.path) {
        out.accept(step.field);
        out.accept(step.first);
        out.accept(step.stride);
      }
    }
  }

  static List<Slots> accumulated(Encoded in) {
    List<Slots> accumulated = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      Slots slots = new Slots(in.constant(Combiner.values()), new ArrayList<>());
      for (int steps = in.number(); steps > 0; steps--) {
        slots.path.add(new Step(in.string(), in.number(), in.number()));
      }
      accumulated.add(slots);
    }
    return accumulated;
  }
}
