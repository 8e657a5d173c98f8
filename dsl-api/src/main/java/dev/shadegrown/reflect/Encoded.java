package dev.shadegrown.reflect;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    return next();
  }

  /** Reads a shared group's layout. */
  public GroupLayout group() {
    return next();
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

  private Object record(String name) {
    return switch (name) {
      case "Reflection" ->
          new Reflection(
              version(),
              string(),
              string(),
              list(),
              list(),
              list(),
              strings(),
              list(),
              list(),
              optional());
      case "Limit" -> new Reflection.Limit(string(), number());
      case "GroupLayout" ->
          new GroupLayout(number(), optionalString(), optionalString(), optionalString(), list());
      case "BindEntry" -> bindEntry();
      case "EntryPoint" ->
          new EntryPoint(
              string(),
              constant(ShaderStage.values()),
              numbers(),
              string(),
              strings(),
              optionalNumber(),
              numbers(),
              optionalNumber(),
              list(),
              list(),
              list(),
              strings(),
              optional());
      case "Port" ->
          new EntryPoint.Port(
              string(),
              constant(ScalarType.values()),
              number(),
              optionalNumber(),
              optionalString(),
              optionalString(),
              optionalString(),
              optionalString());
      case "VertexLayout" ->
          new VertexLayout(
              number(),
              string(),
              number(),
              constant(VertexLayout.StepMode.values()),
              list(),
              constant(Packing.values()),
              next());
      case "Input" -> new VertexLayout.Input(number(), string(), number(), string());
      case "PipelineConstant" ->
          new PipelineConstant(string(), optionalString(), next(), role(), optionalString());
      case "Form" -> new Glsl.Form(optionalString(), optionalString(), optionalString());
      case "Binding" -> new Glsl.Binding(number(), optionalString(), optional(), strings());
      case "Target" -> new Glsl.Target(string(), string(), string());
      case "DataTexture" ->
          new Glsl.DataTexture(string(), number(), string(), number(), optionalString());
      case "CombinedSampler" ->
          new Glsl.CombinedSampler(string(), string(), optionalString(), number());
      case "Scalar" ->
          new TypeLayout.Scalar(constant(ScalarType.values()), flag(), number(), number());
      case "Enumeration" ->
          new TypeLayout.Enumeration(string(), string(), strings(), number(), number());
      case "Vector" ->
          new TypeLayout.Vector(constant(ScalarType.values()), number(), number(), number());
      case "Matrix" -> new TypeLayout.Matrix(number(), number(), number(), number(), number());
      case "Formatted" -> new TypeLayout.Formatted(string(), number(), number());
      case "Array" -> new TypeLayout.Array(next(), optionalNumber(), number(), number(), number());
      case "Struct" ->
          new TypeLayout.Struct(string(), optionalString(), list(), number(), number());
      case "Member" ->
          new TypeLayout.Member(
              string(), optionalString(), number(), next(), role(), optionalString());
      default -> throw mismatch();
    };
  }

  private BindEntry bindEntry() {
    return new BindEntry(
        number(),
        number(),
        string(),
        constant(BindEntry.Space.values()),
        absent() ? null : constant(BindEntry.BufferAccess.values()),
        constant(BindEntry.ResourceKind.values()),
        constant(BindEntry.Owner.values()),
        absent() ? null : constant(BindEntry.GlslSpelling.values()),
        optionalString(),
        absent() ? null : constant(BindEntry.TextureDim.values()),
        absent() ? null : constant(ScalarType.values()),
        absent() ? null : constant(BindEntry.SampleType.values()),
        optionalString(),
        absent() ? null : constant(BindEntry.StorageAccess.values()),
        flag(),
        flag(),
        stages(),
        optionalString(),
        role(),
        absent() ? null : stages(),
        absent() ? null : constant(BindEntry.SamplerType.values()),
        flag(),
        optionalNumber(),
        optionalNumber(),
        optional(),
        optional());
  }

  // The text names the class, and the constructor that takes the result checks it.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private <T> T next() {
    return (T) record(token());
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // as above
  private <T> @Nullable T optional() {
    return absent() ? null : next();
  }

  private <T> List<T> list() {
    List<T> list = new ArrayList<>();
    for (int left = number(); left > 0; left--) {
      list.add(next());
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

  private List<Integer> numbers() {
    Integer[] numbers = new Integer[number()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = number();
    }
    return List.of(numbers);
  }

  private List<ShaderStage> stages() {
    ShaderStage[] stages = new ShaderStage[number()];
    for (int i = 0; i < stages.length; i++) {
      stages[i] = constant(ShaderStage.values());
    }
    return List.of(stages);
  }

  private @Nullable Role role() {
    return absent() ? null : constant(Role.values());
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

  private @Nullable String optionalString() {
    return absent() ? null : string();
  }

  /** Reads a string. */
  public String string() {
    int length = number();
    at += length + 1;
    return text.substring(at - 1 - length, at - 1);
  }

  private @Nullable Integer optionalNumber() {
    return absent() ? null : number();
  }

  private int version() {
    if (number() != Reflection.VERSION) {
      throw mismatch();
    }
    return Reflection.VERSION;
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
