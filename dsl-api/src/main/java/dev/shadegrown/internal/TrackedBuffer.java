package dev.shadegrown.internal;

import dev.shadegrown.generated.Encoded;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A buffer whose slots hold objects on the host, where the device has only their bytes.
 *
 * <p>Under {@link VariantFlag#ORIGINS}, a shader keeps one int for each such slot, its origin: the
 * number that the host gave the object in it, or {@link #NULL} or {@link #NEW}. All origins are in
 * one binding. It starts with one int for each tracked buffer, which says where that buffer's
 * origins are, in the order of a depth-first walk of its slots; 0 means that it has none.
 *
 * @param binding its name in the code
 */
public record TrackedBuffer(String binding, Use use, List<Slot> slots) {
  /** The origin of a slot that holds no object. */
  public static final int NULL = -1;

  /** The origin of an object that the shader made. So is that of every object inside it. */
  public static final int NEW = -2;

  /** What the shader does with a buffer's slots. */
  public enum Use {
    /** It leaves every object in its slot, so only nulls need origins. */
    KEEPS,
    /** It puts objects into slots, or takes them from here for other slots. */
    MOVES,
    /** Raw code writes it unseen, so its nulls count as new objects. */
    RAW,
    /**
     * The buffer is the compiler's own. Its element n is object n of the host, as it was when the
     * shader put another in its place.
     */
    RETIRES
  }

  /**
   * A field, or each element of an array, that has an origin or holds slots that do.
   *
   * @param field empty for the elements
   * @param type the same for slots that can exchange objects, which are numbered together; -1 if
   *     this slot has no origin itself
   * @param changes whether the shader may change an object in it
   * @param origins those of one slot, with all that it holds
   */
  public record Slot(String field, int type, boolean changes, int origins, List<Slot> inside) {}

  void write(Consumer<Object> out) {
    out.accept(binding);
    out.accept(use);
    write(slots, out);
  }

  private static void write(List<Slot> slots, Consumer<Object> out) {
    out.accept(slots.size());
    for (Slot slot : slots) {
      for (Object part : List.of(slot.field, slot.type, slot.changes, slot.origins)) {
        out.accept(part);
      }
      write(slot.inside, out);
    }
  }

  static TrackedBuffer read(Encoded in) {
    return new TrackedBuffer(in.string(), in.constant(Use.values()), slots(in));
  }

  private static List<Slot> slots(Encoded in) {
    List<Slot> slots = new ArrayList<>();
    for (int left = in.number(); left > 0; left--) {
      slots.add(new Slot(in.string(), in.number(), in.flag(), in.number(), slots(in)));
    }
    return slots;
  }
}
