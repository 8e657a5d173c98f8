package dev.shadegrown.testkit.gl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Encodes values as reflection describes them. */
final class Values {
  private Values() {}

  /** The codec of a class; {@code layout} gives the lengths of the rows of nested arrays. */
  @SuppressWarnings("unchecked") // It is used only on values of that class.
  static Codec<Object> codec(Class<?> type, @Nullable TypeLayout layout, Packing packing) {
    if (layout instanceof TypeLayout.Union union) {
      // The value's own class is only one case.
      try {
        return (Codec<Object>)
            Codecs.of(Class.forName(union.javaType(), false, type.getClassLoader()), packing);
      } catch (ClassNotFoundException e) {
        throw new TypeNotPresentException(union.javaType(), e);
      }
    }
    Class<?> element = type.getComponentType();
    if (element != null
        && element.isArray()
        && layout instanceof TypeLayout.Array rows
        && rows.element() instanceof TypeLayout.Array row) {
      ArrayCodec<?> each = (ArrayCodec<?>) codec(element, row, packing);
      return (Codec<Object>) (Codec<?>) each.fixed(requireNonNull(row.length())).array();
    }
    return (Codec<Object>) Codecs.of(type, packing);
  }

  /** The bytes of the generated {@code params} buffer. */
  static ByteBuffer params(Instance instance, BindEntry params, int[] count) {
    ByteBuffer bytes = blank(requireNonNull(params.minBindingSize()));
    for (TypeLayout.Member member :
        ((TypeLayout.Struct) requireNonNull(params.layout())).members()) {
      if (member.role() == null) {
        Object value = instance.component(member.javaName());
        codec(value.getClass(), member.type(), Packing.UNIFORM)
            .write(bytes, member.offset(), value);
      } else if (member.role() == Role.COUNT) {
        for (int axis = 0; axis < member.type().size() / 4; axis++) {
          bytes.putInt(member.offset() + 4 * axis, count[axis]);
        }
      } else if (member.role() == Role.LENGTH) {
        BindEntry measured = instance.reflection().binding(requireNonNull(member.lengthOf()));
        Object value = instance.value(measured);
        bytes.putInt(
            member.offset(),
            codec(value.getClass(), measured.layout(), Packing.STORAGE).tailLength(value));
      }
    }
    return bytes;
  }

  /** The bytes of a value, padded with zeros to a whole number of units. */
  static ByteBuffer encode(Codec<Object> codec, Object value, int unit) {
    ByteBuffer bytes = blank(Math.max(1, Math.ceilDiv((int) codec.sizeOf(value), unit)) * unit);
    codec.write(bytes, 0, value);
    return bytes;
  }

  static ByteBuffer blank(int size) {
    return ByteBuffer.allocateDirect(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
