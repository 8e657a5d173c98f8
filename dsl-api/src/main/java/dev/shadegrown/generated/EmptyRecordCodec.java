package dev.shadegrown.generated;

import dev.shadegrown.reflect.Codec;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A case of a sealed interface that has no component, and so no bytes. */
final class EmptyRecordCodec<T> extends Codec<T> {
  private final T instance;

  EmptyRecordCodec(Class<T> type) {
    super(type, 0, 0, 0);
    try {
      Constructor<T> constructor = type.getDeclaredConstructor();
      if (!constructor.trySetAccessible()) {
        throw new IllegalArgumentException(
            this
                + " is made by reflection; add `opens "
                + type.getPackageName()
                + ";` to its module");
      }
      instance = constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make " + this, e);
    }
  }

  @Override
  protected void put(ByteBuffer buffer, int offset, T value) {}

  @Override
  protected T get(ByteBuffer buffer, int offset, @Nullable T into) {
    return instance;
  }
}
