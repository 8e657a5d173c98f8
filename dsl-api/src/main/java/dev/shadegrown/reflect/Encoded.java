package dev.shadegrown.reflect;

import java.lang.invoke.MethodHandles;
import java.util.Map;

/** What the generated classes in a library jar of format 1 call. */
public final class Encoded {
  private Encoded() {}

  /** Reads a codec. */
  public static <T> Codec<T> codec(MethodHandles.Lookup caller, String text, Codec<?>... given) {
    return dev.shadegrown.generated.Encoded.codec(caller, text, given);
  }

  /** Reads a shader's reflection. */
  public static Reflection reflection(String text) {
    return dev.shadegrown.generated.Encoded.reflection(text);
  }

  /** Returns the map of texts that each follow their name. */
  public static Map<String, String> texts(String... namesAndTexts) {
    return dev.shadegrown.generated.Encoded.texts(namesAndTexts);
  }
}
