package dev.shadegrown.processor.emit.reflection;

import java.lang.reflect.RecordComponent;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes the reflection records apart, so that every output has all their fields. */
public final class Components {
  private static final ClassValue<RecordComponent[]> OF =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          return type.getRecordComponents();
        }
      };

  private Components() {}

  /** Visits each component's name and value, in declaration order. */
  public static void forEach(Record record, BiConsumer<String, @Nullable Object> visitor) {
    for (RecordComponent component : OF.get(record.getClass())) {
      try {
        visitor.accept(component.getName(), component.getAccessor().invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot read " + component, e);
      }
    }
  }
}
