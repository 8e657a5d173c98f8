package dev.shadegrown.processor.emit.java;

import dev.shadegrown.processor.ir.HostClass;
import dev.shadegrown.processor.ir.HostClass.Construction;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.StructCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;

/** Fills a class with the constants and the code of one struct under one packing. */
final class StructCode {
  private static final String PLACE = JavaTypes.named(ByteBuffer.class) + " buffer, int offset, ";

  private final JavaClass owner;
  private final Layout layout;
  private final Type.Struct struct;
  private final HostClass host;
  private final BiConsumer<Layout, Encoder> codecs;
  private final List<String> stems = new ArrayList<>();
  private final Set<Integer> withCodec = new HashSet<>();

  /** Adds the size and the offsets to {@code owner}; {@code codecs} describes a member's codec. */
  StructCode(JavaClass owner, Layout layout, HostClass host, BiConsumer<Layout, Encoder> codecs) {
    this.owner = owner;
    this.layout = layout;
    this.host = host;
    this.codecs = codecs;
    struct = (Type.Struct) layout.type();
    String where = " in a " + layout.packing() + " buffer.";
    number(
        "SIZE",
        layout.size(),
        (layout.tail() == null
                ? "The bytes of one value"
                : "The bytes before the last array's elements")
            + where);
    Set<String> taken = new HashSet<>();
    for (Type.Member member : struct.members()) {
      String stem = constantCase(member.name());
      while (!taken.add(stem)) {
        stem += "_";
      }
      number(
          stem + "_OFFSET",
          layout.offsets().get(stems.size()),
          "Where {@code " + member.name() + "} starts" + where);
      stems.add(stem);
    }
  }

  private static String constantCase(String name) {
    StringBuilder words = new StringBuilder();
    char last = '_';
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Character.isUpperCase(c) && (Character.isLowerCase(last) || Character.isDigit(last))) {
        words.append('_');
      }
      words.append(c);
      last = c;
    }
    return words.toString().toUpperCase(Locale.ROOT);
  }

  private void number(String name, int value, String doc) {
    owner.constant(doc, "public", "int", name, String.valueOf(value));
  }

  /** An expression for a codec that works by reflection. */
  String reflective() {
    Encoder code = new Encoder().word("reflective").word(JavaTypes.binary(struct));
    code.value(struct.name()).value(layout.packing());
    code.value(layout.size()).value(layout.arrayStride()).value(stems.size());
    for (int i = 0; i < stems.size(); i++) {
      codecs.accept(layout.parts().get(i), code.value(name(i)).value(layout.offsets().get(i)));
    }
    return code.codec();
  }

  /** Makes the owner itself a codec, with plain code for each member. */
  void direct() {
    String type = JavaTypes.of(struct);
    Layout tail = layout.tail();
    owner.extend(JavaTypes.named(StructCodec.class) + "<" + type + ">");
    String description =
        call(
            "super",
            type + ".class",
            Literals.constant(struct.name()),
            JavaTypes.named(Packing.class) + "." + layout.packing().name(),
            "SIZE",
            String.valueOf(layout.arrayStride()),
            String.valueOf(tail == null ? 0 : tail.stride()));
    owner.method("", "private " + owner.name() + "()", List.of(description + ";"));
    List<String> put = new ArrayList<>();
    if (host.subclassable()) {
      put.add("requireExact(value);");
    }
    for (int i = 0; i < stems.size(); i++) {
      put.add(put(i) + ";");
    }
    owner.method("", "protected void put(" + PLACE + type + " value)", put);
    owner.method("", "protected " + type + " get(" + PLACE + type + " into)", get(type));
    if (tail == null) {
      loop("putAll", type, "put(buffer, offset, (" + type + ") element(values, i));");
      loop(
          "getAll",
          type,
          "values[i] = get(buffer, offset, " + (struct.mutable() ? "values[i]);" : "null);"));
    } else {
      int last = stems.size() - 1;
      String array = call("required", member("value", last), what(last));
      owner.method(
          "Returns the length of the last array.",
          "public int tailLength(" + type + " value)",
          List.of("return " + call(codec(last) + ".tailLength", array) + ";"));
    }
  }

  private void loop(String name, String type, String step) {
    owner.method(
        "",
        "protected void "
            + name
            + "("
            + PLACE
            + "int step, "
            + type
            + "[] values, int from, int to)",
        List.of("for (int i = from; i < to; i++, offset += step) {", "  " + step, "}"));
  }

  private List<String> get(String type) {
    Construction construction = host.construction();
    boolean record = construction == Construction.RECORD;
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < stems.size() && construction != Construction.EMPTY_CONSTRUCTOR; i++) {
      arguments.add("  " + read(i, record ? "into == null ? null : " + member("into", i) : "null"));
    }
    String made = "new " + type + Literals.arguments("", arguments) + ";";
    if (record) {
      return List.of("return " + made);
    }
    List<String> lines = new ArrayList<>();
    lines.add(type + " value = into != null ? into : " + made);
    for (int i = 0; i < stems.size(); i++) {
      String field = member("value", i);
      if (host.finalMembers().contains(name(i))) {
        lines.add(read(i, call("required", field, what(i))) + ";");
      } else {
        // What a constructor made may be shared with other instances, or have another length.
        lines.add(field + " = " + read(i, "into == null ? null : " + field) + ";");
      }
    }
    lines.add("return value;");
    return lines;
  }

  private String put(int i) {
    Layout part = layout.parts().get(i);
    String value = member("value", i);
    if (part.type() instanceof Scalar scalar) {
      return isConverted(part)
          ? call("putNumber", codec(i), at(i), value)
          : call("put" + word(scalar), at(i), scalar == Scalar.BOOL ? value + " ? 1 : 0" : value);
    }
    return isFloatVector(part)
        ? call("put" + TypeNames.java(part.type()), at(i), value, what(i))
        : call("putMember", codec(i), at(i), value, what(i));
  }

  private String read(int i, String into) {
    Layout part = layout.parts().get(i);
    if (part.type() instanceof Scalar scalar && !isConverted(part)) {
      String word = call("get" + word(scalar), at(i));
      return switch (scalar) {
        case BOOL -> word + " != 0";
        case BYTE, SHORT, CHAR -> "(" + JavaTypes.of(scalar) + ") " + word;
        default -> word;
      };
    }
    return isFloatVector(part)
        ? call("get" + TypeNames.java(part.type()), at(i))
        : call("getMember", codec(i), at(i), part.type().mutable() ? into : "null", what(i));
  }

  private static String call(String method, String... arguments) {
    return method + "(" + String.join(", ", arguments) + ")";
  }

  private static String word(Scalar scalar) {
    return scalar == Scalar.FLOAT ? "Float" : scalar == Scalar.LONG ? "Long" : "Int";
  }

  private static boolean isConverted(Layout part) {
    return part.format() != null || part.type().scalar() == Scalar.HALF;
  }

  private static boolean isFloatVector(Layout part) {
    return part.type() instanceof Type.Vector vector
        && vector.element() == Scalar.FLOAT
        && part.format() == null;
  }

  /** The constant that holds a member's codec, which is declared when it is first needed. */
  private String codec(int i) {
    String name = stems.get(i) + "_CODEC";
    if (withCodec.add(i)) {
      Layout part = layout.parts().get(i);
      Encoder code = new Encoder();
      codecs.accept(part, code);
      String type = JavaTypes.named(Codec.class) + "<" + JavaTypes.boxed(part.type()) + ">";
      owner.constant("", "private", type, name, code.codec());
    }
    return name;
  }

  private String member(String variable, int i) {
    return variable + "." + name(i) + (host.construction() == Construction.RECORD ? "()" : "");
  }

  /** The two arguments that say where a member is. */
  private String at(int i) {
    return "buffer, offset + " + stems.get(i) + "_OFFSET";
  }

  private String name(int i) {
    return struct.members().get(i).name();
  }

  private String what(int i) {
    return Literals.constant(struct.name() + "." + name(i));
  }
}
