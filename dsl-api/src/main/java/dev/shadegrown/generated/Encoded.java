package dev.shadegrown.generated;

import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.Reflection;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads reflection and codecs from the text in which generated classes hold them, which costs javac
 * far less than calls. Only generated code and the runtime need it.
 *
 * <p>Every value ends in a space. Null is {@code -}, a string is its length and then its text, a
 * list is its size and then its elements, and a record is its class's simple name and then its
 * components. It uses no lambda, which would slow a program's start.
 */
public final class Encoded {
  private final String text;
  private int at;

  /** Starts at the first value. */
  public Encoded(String text) {
    this.text = text;
  }

  /** Reads a shader's reflection from a text of its own. */
  public static Reflection reflection(String text) {
    try {
      return new Encoded(text).reflection();
    } catch (RuntimeException otherFormat) {
      throw mismatch();
    }
  }

  /** Reads a shader's reflection. */
  public Reflection reflection() {
    Reflection reflection = record();
    if (reflection.version() != Reflection.VERSION) {
      throw mismatch();
    }
    return reflection;
  }

  /** Reads a shared group's layout. */
  public GroupLayout group() {
    return record();
  }

  /** Returns the map of texts that each follow their name. */
  public static Map<String, String> texts(String... namesAndTexts) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      texts.put(namesAndTexts[i], namesAndTexts[i + 1]);
    }
    return Collections.unmodifiableMap(texts);
  }

  /**
   * Reads a codec from a text of its own.
   *
   * @param caller whose class loader has the classes that the text names
   * @param given the generated codecs that the text refers to
   */
  @SuppressWarnings("unchecked") // the compiler wrote both the text and the type
  public static <T> Codec<T> codec(MethodHandles.Lookup caller, String text, Codec<?>... given) {
    return (Codec<T>) new EncodedCodecs(new Encoded(text), caller, given).next();
  }

  /** Reads the rest as codecs, each after its name; see {@link #codec}. */
  public Map<String, Codec<?>> codecs(MethodHandles.Lookup caller, Codec<?>... given) {
    EncodedCodecs reader = new EncodedCodecs(this, caller, given);
    Map<String, Codec<?>> codecs = new HashMap<>();
    while (at < text.length()) {
      codecs.put(string(), reader.next());
    }
    return codecs;
  }

  // The text names the class, and the constructor that takes the result checks it.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  <T> T record() {
    return (T) RecordReader.read(token(), this);
  }

  <T> List<T> records() {
    List<T> list = new ArrayList<>();
    for (int left = number(); left > 0; left--) {
      list.add(record());
    }
    return List.copyOf(list);
  }

  /** Reads a list of strings. */
  public List<String> strings() {
    String[] strings = new String[number()];
    for (int i = 0; i < strings.length; i++) {
      strings[i] = string();
    }
    return List.of(strings);
  }

  List<Integer> numbers() {
    Integer[] numbers = new Integer[number()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = number();
    }
    return List.of(numbers);
  }

  <E extends Enum<E>> List<E> constants(E[] constants) {
    List<E> list = new ArrayList<>();
    for (int left = number(); left > 0; left--) {
      list.add(constant(constants));
    }
    return List.copyOf(list);
  }

  /** Reads one of an enum's constants. */
  public <E extends Enum<E>> E constant(E[] constants) {
    String name = token();
    for (E constant : constants) {
      if (constant.name().equals(name)) {
        return constant;
      }
    }
    throw mismatch();
  }

  /** Reads a string. */
  public String string() {
    int length = number();
    at += length + 1;
    return text.substring(at - 1 - length, at - 1);
  }

  /** Reads a number. */
  public int number() {
    return Integer.parseInt(token());
  }

  /** Reads a boolean. */
  public boolean flag() {
    return Boolean.parseBoolean(token());
  }

  /** Moves past a null if one is next, and returns whether it did. */
  public boolean absent() {
    boolean absent = text.charAt(at) == '-';
    at += absent ? 2 : 0;
    return absent;
  }

  String token() {
    int start = at;
    at = text.indexOf(' ', start) + 1;
    return text.substring(start, at - 1);
  }

  static LinkageError mismatch() {
    return new LinkageError(
        "a shader was compiled by another version of Shadegrown than this one; compile it again");
  }
}
