package dev.shadegrown.processor.emit.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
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
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** Fills a class with the constants and the code of one struct under one packing. */
final class StructCode {
  private final TypeSpec.Builder owner;
  private final Layout layout;
  private final Type.Struct struct;
  private final HostClass host;
  private final BiConsumer<Layout, Encoder> codecs;
  private final List<String> stems = new ArrayList<>();
  private final Set<Integer> withCodec = new HashSet<>();

  /** Adds the size and the offsets to {@code owner}; {@code codecs} describes a member's codec. */
  StructCode(
      TypeSpec.Builder owner, Layout layout, HostClass host, BiConsumer<Layout, Encoder> codecs) {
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
    owner.addField(ShaderClass.constant(TypeName.INT, name, doc, CodeBlock.of("$L", value)));
  }

  /** An expression for a codec that works by reflection. */
  CodeBlock reflective() {
    Encoder code =
        new Encoder()
            .word(struct.isUnion() ? "union" : "reflective")
            .word(JavaTypes.binary(struct));
    code.value(struct.name()).value(layout.packing());
    code.value(layout.size()).value(layout.arrayStride());
    if (struct.isUnion()) {
      code.value(struct.cases().size());
      for (Type.Case each : struct.cases()) {
        if (each.member() < 0) {
          code.value(0).word("empty").word(each.java().binary());
        } else {
          codecs.accept(
              layout.parts().get(each.member()), code.value(layout.offsets().get(each.member())));
        }
      }
      return code.codec();
    }
    code.value(stems.size());
    for (int i = 0; i < stems.size(); i++) {
      codecs.accept(layout.parts().get(i), code.value(name(i)).value(layout.offsets().get(i)));
    }
    return code.codec();
  }

  /** Makes the owner itself a codec, with plain code for each member. */
  void direct() {
    TypeName type = JavaTypes.of(struct);
    Layout tail = layout.tail();
    owner
        .superclass(ParameterizedTypeName.get(ClassName.get(StructCodec.class), type))
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addStatement(
                    "super($T.class, $S, $T.$L, SIZE, $L, $L)",
                    type,
                    struct.name(),
                    Packing.class,
                    layout.packing().name(),
                    layout.arrayStride(),
                    tail == null ? 0 : tail.stride())
                .build());
    MethodSpec.Builder put = method("put").addParameter(type, "value");
    if (host.subclassable()) {
      put.addStatement("requireExact(value)");
    }
    IntStream.range(0, stems.size()).forEach(i -> put.addStatement(put(i)));
    owner.addMethod(put.build()).addMethod(get(type));
    if (tail == null) {
      owner
          .addMethod(
              loop(
                  "putAll",
                  type,
                  CodeBlock.of("put(buffer, offset, ($T) element(values, i))", type)))
          .addMethod(
              loop(
                  "getAll",
                  type,
                  CodeBlock.of(
                      "values[i] = get(buffer, offset, $L)",
                      struct.mutable() ? "values[i]" : "null")));
    } else {
      int last = stems.size() - 1;
      owner.addMethod(
          MethodSpec.methodBuilder("tailLength")
              .addModifiers(Modifier.PUBLIC)
              .returns(int.class)
              .addParameter(type, "value")
              .addStatement(
                  "return $L.tailLength(required($L, $S))",
                  codec(last),
                  member("value", last),
                  what(last))
              .build());
    }
  }

  private static MethodSpec.Builder method(String name) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.PROTECTED)
        .addParameter(ByteBuffer.class, "buffer")
        .addParameter(int.class, "offset");
  }

  private static MethodSpec loop(String name, TypeName type, CodeBlock step) {
    return method(name)
        .addParameter(int.class, "step")
        .addParameter(ArrayTypeName.of(type), "values")
        .addParameter(int.class, "from")
        .addParameter(int.class, "to")
        .beginControlFlow("for (int i = from; i < to; i++, offset += step)")
        .addStatement(step)
        .endControlFlow()
        .build();
  }

  private MethodSpec get(TypeName type) {
    MethodSpec.Builder get = method("get").returns(type).addParameter(type, "into");
    Construction construction = host.construction();
    boolean record = construction == Construction.RECORD;
    CodeBlock arguments =
        IntStream.range(0, construction == Construction.EMPTY_CONSTRUCTOR ? 0 : stems.size())
            .mapToObj(
                i ->
                    read(
                        i,
                        record
                            ? CodeBlock.of("into == null ? null : $L", member("into", i))
                            : CodeBlock.of("null")))
            .map(argument -> CodeBlock.of("\n$L", argument))
            .collect(CodeBlock.joining(","));
    if (record) {
      return get.addStatement("return new $T($L)", type, arguments).build();
    }
    get.addStatement("$T value = into != null ? into : new $T($L)", type, type, arguments);
    for (int i = 0; i < stems.size(); i++) {
      CodeBlock field = member("value", i);
      if (host.finalMembers().contains(name(i))) {
        get.addStatement(read(i, CodeBlock.of("required($L, $S)", field, what(i))));
      } else {
        // What a constructor made may be shared with other instances, or have another length.
        get.addStatement(
            "$L = $L", field, read(i, CodeBlock.of("into == null ? null : $L", field)));
      }
    }
    return get.addStatement("return value").build();
  }

  private CodeBlock put(int i) {
    Layout part = layout.parts().get(i);
    CodeBlock value = member("value", i);
    if (part.type() instanceof Scalar scalar) {
      if (isConverted(part)) {
        return CodeBlock.of("putNumber($L, buffer, $L, $L)", codec(i), at(i), value);
      }
      return CodeBlock.of(
          "put$L(buffer, $L, $L$L)",
          word(scalar),
          at(i),
          value,
          scalar == Scalar.BOOL ? " ? 1 : 0" : "");
    }
    return isFloatVector(part)
        ? CodeBlock.of(
            "put$L(buffer, $L, $L, $S)", TypeNames.java(part.type()), at(i), value, what(i))
        : CodeBlock.of("putMember($L, buffer, $L, $L, $S)", codec(i), at(i), value, what(i));
  }

  private CodeBlock read(int i, CodeBlock into) {
    Layout part = layout.parts().get(i);
    if (part.type() instanceof Scalar scalar && !isConverted(part)) {
      CodeBlock word = CodeBlock.of("get$L(buffer, $L)", word(scalar), at(i));
      return switch (scalar) {
        case BOOL -> CodeBlock.of("$L != 0", word);
        case BYTE, SHORT, CHAR -> CodeBlock.of("($T) $L", JavaTypes.of(scalar), word);
        default -> word;
      };
    }
    return isFloatVector(part)
        ? CodeBlock.of("get$L(buffer, $L)", TypeNames.java(part.type()), at(i))
        : CodeBlock.of(
            "getMember($L, buffer, $L, $L, $S)",
            codec(i),
            at(i),
            part.type().mutable() ? into : "null",
            what(i));
  }

  private static String word(Scalar scalar) {
    return switch (scalar) {
      case FLOAT -> "Float";
      case LONG -> "Long";
      case DOUBLE -> "Double";
      default -> "Int";
    };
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
      owner.addField(
          FieldSpec.builder(
                  ParameterizedTypeName.get(
                      ClassName.get(Codec.class), JavaTypes.of(part.type()).box()),
                  name,
                  Modifier.PRIVATE,
                  Modifier.STATIC,
                  Modifier.FINAL)
              .initializer(code.codec())
              .build());
    }
    return name;
  }

  private CodeBlock member(String variable, int i) {
    return CodeBlock.of(
        "$L.$L$L", variable, name(i), host.construction() == Construction.RECORD ? "()" : "");
  }

  private String at(int i) {
    return "offset + " + stems.get(i) + "_OFFSET";
  }

  private String name(int i) {
    return struct.members().get(i).name();
  }

  private String what(int i) {
    return struct.name() + "." + name(i);
  }
}
