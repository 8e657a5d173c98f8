package dev.shadegrown.generated;

import dev.shadegrown.VertexFormat;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.Packing;
import java.lang.invoke.MethodHandles;

/** Builds the codecs that an {@link Encoded} text describes: each is a word, then its arguments. */
final class EncodedCodecs {
  private static final Class<?>[] PRIMITIVES = {
    float.class,
    int.class,
    long.class,
    boolean.class,
    byte.class,
    short.class,
    char.class,
    double.class
  };

  private final Encoded text;
  private final Class<?> caller;
  private final Codec<?>[] given;

  EncodedCodecs(Encoded text, MethodHandles.Lookup caller, Codec<?>[] given) {
    this.text = text;
    this.caller = caller.lookupClass();
    this.given = given;
  }

  Codec<?> next() {
    return switch (text.token()) {
      case "given" -> given[text.number()];
      case "of" -> Codecs.of(type(text.token()), packing());
      case "half" -> Codecs.half(type(text.token()), packing());
      case "halves" -> Codecs.halves(packing());
      case "format" -> Codecs.format(type(text.token()), text.constant(VertexFormat.values()));
      case "fixed" -> {
        int length = text.number();
        yield ((ArrayCodec<?>) next()).fixed(length);
      }
      case "array" -> {
        int stride = text.number();
        yield next().array(stride);
      }
      case "primitives" -> {
        Class<?> type = type(text.token());
        int stride = text.number();
        yield Codecs.primitives(type, next(), stride);
      }
      case "reflective" ->
          new ReflectiveCodec<>(
              type(text.token()), text.string(), packing(), text.number(), text.number(), parts());
      case "union" ->
          new UnionCodec<>(
              type(text.token()), text.string(), packing(), text.number(), text.number(), cases());
      case "empty" -> new EmptyRecordCodec<>(type(text.token()));
      default -> throw Encoded.mismatch();
    };
  }

  private ReflectiveCodec.Part[] parts() {
    ReflectiveCodec.Part[] parts = new ReflectiveCodec.Part[text.number()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = new ReflectiveCodec.Part(text.string(), text.number(), next());
    }
    return parts;
  }

  private UnionCodec.Case[] cases() {
    UnionCodec.Case[] cases = new UnionCodec.Case[text.number()];
    for (int i = 0; i < cases.length; i++) {
      cases[i] = new UnionCodec.Case(text.number(), next());
    }
    return cases;
  }

  private Packing packing() {
    return text.constant(Packing.values());
  }

  private Class<?> type(String name) {
    if (name.endsWith("[]")) {
      return type(name.substring(0, name.length() - 2)).arrayType();
    }
    for (Class<?> primitive : PRIMITIVES) {
      if (primitive.getName().equals(name)) {
        return primitive;
      }
    }
    try {
      return Class.forName(name, false, caller.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new LinkageError(
          name + " is gone since " + caller + " was generated; compile again", e);
    }
  }
}
