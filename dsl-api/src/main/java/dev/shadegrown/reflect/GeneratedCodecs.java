package dev.shadegrown.reflect;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the codec that the compiler generated for a struct. */
final class GeneratedCodecs {
  /** Under this, a file named for a struct names its codec, if that is not the usual class. */
  private static final String INDEX = "META-INF/shadegrown/codecs/";

  private static final ClassValue<Class<?>> HOLDERS =
      new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> type) {
          return holder(type);
        }
      };

  private static final ClassValue<Boolean> PACKED =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          Codec<?> vertex = findOrNull(type, Packing.VERTEX);
          return vertex != null && !vertex.equals(findOrNull(type, Packing.STORAGE));
        }
      };

  private GeneratedCodecs() {}

  private static @Nullable Codec<?> findOrNull(Class<?> type, Packing packing) {
    try {
      return find(type, packing);
    } catch (IllegalArgumentException none) {
      return null;
    }
  }

  @SuppressWarnings("unchecked") // checked against the codec's own type
  static <T> Codec<T> find(Class<T> type, Packing packing) {
    Class<?> holder = HOLDERS.get(type);
    try {
      Field field = holder.getField(packing.name());
      if (field.trySetAccessible()
          && field.get(null) instanceof Codec<?> codec
          && codec.type() == type) {
        return (Codec<T>) codec;
      }
      throw new IllegalArgumentException(
          "cannot reach "
              + holder.getName()
              + "; pass "
              + holder.getSimpleName()
              + "."
              + packing.name()
              + " itself, or add `opens "
              + holder.getPackageName()
              + ";` to its module");
    } catch (NoSuchFieldException | IllegalAccessException e) {
      throw new IllegalArgumentException(
          type.getSimpleName()
              + " has no "
              + packing
              + " layout; "
              + switch (packing) {
                case STORAGE -> "its @Offset or @Size pins fit only another";
                case UNIFORM ->
                    "it holds an atomic or an array with no @Length, or its pins do not fit std140";
                case VERTEX -> "mark it @Packed";
              },
          e);
    }
  }

  static boolean isPacked(Class<?> type) {
    return PACKED.get(type);
  }

  private static Class<?> holder(Class<?> type) {
    String name = type.getSimpleName();
    if (type.getName().startsWith("java.") || type.isPrimitive()) {
      throw new IllegalArgumentException(
          name
              + " cannot live on a GPU; use numbers, vectors, matrices, enums, arrays, or a record"
              + " of them");
    }
    if (type.getTypeParameters().length > 0) {
      throw new IllegalArgumentException(
          name
              + " is generic, so its class does not tell its layout; pass its generated codec, such"
              + " as "
              + flat(type)
              + "_Vec3Codec.STORAGE");
    }
    String prefix = type.getPackageName().isEmpty() ? "" : type.getPackageName() + ".";
    Class<?> beside = load(prefix + flat(type) + "Codec", type.getClassLoader());
    if (beside != null && isGenerated(beside)) {
      return beside;
    }
    for (ClassLoader loader :
        Arrays.asList(Thread.currentThread().getContextClassLoader(), type.getClassLoader())) {
      try (InputStream index =
          loader == null ? null : loader.getResourceAsStream(INDEX + type.getName())) {
        Class<?> elsewhere =
            index == null
                ? null
                : load(new String(index.readAllBytes(), StandardCharsets.UTF_8).strip(), loader);
        if (elsewhere != null) {
          return elsewhere;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    throw new IllegalArgumentException(
        name
            + " has no codec; one is generated when a @Shader or a @BindGroup has it in a component"
            + " or a vertex parameter, and is compiled with the Shadegrown processor");
  }

  /** A user's own class may have the name, and then the index has the codec's. */
  private static boolean isGenerated(Class<?> holder) {
    boolean size = false;
    boolean codec = false;
    for (Field field : holder.getDeclaredFields()) {
      size |= field.getName().equals("SIZE");
      codec |= field.getType() == Codec.class;
    }
    return size && codec;
  }

  private static String flat(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return (outer == null ? "" : flat(outer) + "_") + type.getSimpleName();
  }

  private static @Nullable Class<?> load(String name, @Nullable ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }
}
