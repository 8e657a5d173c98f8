package dev.shadegrown.generated;

import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.StructCodec;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value of a sealed interface: a tag, then the case that it names. */
final class UnionCodec<T> extends StructCodec<T> {
  record Case(int offset, Codec<?> codec) {}

  private final Case[] cases;
  private final String[] names;

  UnionCodec(Class<T> type, String name, Packing packing, int size, int stride, Case[] cases) {
    super(type, name, packing, size, stride, 0);
    this.cases = cases;
    names = Stream.of(cases).map(each -> each.codec().toString()).toArray(String[]::new);
  }

  @Override
  @SuppressWarnings("unchecked") // The value is an instance of the codec's class.
  protected void put(ByteBuffer buffer, int offset, T value) {
    Class<?> actual =
        value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    for (int tag = 0; tag < cases.length; tag++) {
      Case each = cases[tag];
      if (each.codec().type() == actual) {
        putInt(buffer, offset, tag);
        putMember((Codec<Object>) each.codec(), buffer, offset + each.offset(), value, names[tag]);
        return;
      }
    }
    throw new IllegalArgumentException(
        actual.getName()
            + " was no case of "
            + this
            + " when its codec was generated; compile again");
  }

  @Override
  protected T get(ByteBuffer buffer, int offset, @Nullable T into) {
    int tag = getInt(buffer, offset);
    if (tag < 0 || tag >= cases.length) {
      throw new IllegalArgumentException(
          "the bytes at offset "
              + offset
              + " hold "
              + tag
              + ", which is no tag of "
              + this
              + "; it has "
              + cases.length
              + " cases");
    }
    Case each = cases[tag];
    return type().cast(getMember(each.codec(), buffer, offset + each.offset(), null, names[tag]));
  }
}
