package dev.shadegrown.processor.ir;

import dev.shadegrown.Interpolation;
import dev.shadegrown.Sampling;
import dev.shadegrown.VertexFormat;
import org.jspecify.annotations.Nullable;

/**
 * What annotations say of a struct member or an entry's parameter or result.
 *
 * @param offset the pinned byte offset
 * @param size the pinned byte size
 * @param ownerSize the pinned byte size of the struct that this is a member of
 * @param system the built-in value that it is
 * @param packed whether it, or the struct that it is a member of, is {@code @Packed}
 * @param attribute its name as a GLSL attribute
 */
public record Hints(
    @Nullable Integer offset,
    @Nullable Integer size,
    @Nullable Integer ownerSize,
    @Nullable SystemValue system,
    @Nullable Integer location,
    @Nullable Interpolation interpolation,
    Sampling sampling,
    boolean invariant,
    boolean perInstance,
    boolean packed,
    @Nullable VertexFormat format,
    @Nullable String attribute) {
  /** No annotation. */
  public static final Hints NONE =
      new Hints(
          null, null, null, null, null, null, Sampling.DEFAULT, false, false, false, null, null);

  /** Only a location. */
  public static Hints at(int location) {
    return new Hints(
        null, null, null, null, location, null, Sampling.DEFAULT, false, false, false, null, null);
  }

  /** The same hints for another built-in value. */
  public Hints withSystem(SystemValue value) {
    return new Hints(
        offset,
        size,
        ownerSize,
        value,
        location,
        interpolation,
        sampling,
        invariant,
        perInstance,
        packed,
        format,
        attribute);
  }
}
