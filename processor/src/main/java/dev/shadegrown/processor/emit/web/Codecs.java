package dev.shadegrown.processor.emit.web;

import static java.util.stream.Collectors.joining;

import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.layout.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the codecs and types of one module, each once and before its first use. A struct gets
 * straight-line code of its own, which engines compile far better than a loop over its members.
 */
final class Codecs {
  private static final Map<String, String> VECTOR_SUFFIXES =
      Map.of("f32", "f", "f16", "h", "i32", "i", "u32", "u");

  private record Shape(Type.Struct struct, String signature, int size, int stride) {}

  private final Scope scope;
  private final Source source;
  private final Map<Layout, Codec> layouts = new HashMap<>();
  private final Map<Shape, Codec> structs = new HashMap<>();
  private final Map<Type, String> typeNames = new HashMap<>();
  private final Map<String, String> variables = new HashMap<>();

  Codecs(Scope scope, Source source) {
    this.scope = scope;
    this.source = source;
  }

  Codec of(Layout layout) {
    Codec codec = layouts.get(layout);
    if (codec == null) {
      codec = make(layout);
      layouts.put(layout, codec);
    }
    return codec;
  }

  /** An array of any length, as a vertex buffer or a buffer with a dynamic offset holds. */
  Codec array(Layout element, int stride) {
    return array(element, stride, null);
  }

  private Codec make(Layout layout) {
    Type type = layout.type();
    if (type instanceof Type.Struct struct) {
      return struct(struct, layout);
    }
    if (type instanceof Type.Array array) {
      return array(layout.element(), layout.stride(), array.runtimeSized() ? null : array.length());
    }
    if (type instanceof Type.Enumeration enumeration) {
      return enumeration(enumeration);
    }
    if (type instanceof Type.Matrix matrix) {
      String name = "mat" + matrix.columns() + "x" + matrix.rows() + "f";
      String code =
          "sg.matrix(" + matrix.columns() + ", " + matrix.rows() + ", " + layout.stride() + ")";
      return new Codec(variable(name, code), name, code, "sg.Matrix", "number[]", "");
    }
    Type.Scalar kind = type instanceof Type.Atomic atomic ? atomic.element() : type.scalar();
    Codec scalar = Scalars.of(kind, layout.size(), layout.format());
    if (type instanceof Type.Vector vector) {
      return vector(scalar, vector.size());
    }
    String code = variable(scalar.name(), scalar.code());
    return new Codec(
        code, scalar.name(), scalar.signature(), scalar.in(), scalar.out(), scalar.typedArray());
  }

  /** Names an expression, so that it is evaluated once. */
  private String variable(String wish, String code) {
    if (!code.endsWith(")")) {
      return code;
    }
    return variables.computeIfAbsent(
        code,
        key -> {
          String name = scope.claim("$" + wish.replace("[]", "Array").replace(">", ""));
          source.code("const " + name + " = " + code + ";");
          return name;
        });
  }

  private Codec vector(Codec scalar, int size) {
    String suffix = VECTOR_SUFFIXES.getOrDefault(scalar.name(), "<" + scalar.name() + ">");
    String name = "vec" + size + suffix;
    String code = "sg.vector(" + scalar.code() + ", " + size + ")";
    String in = "sg.Vec" + size + (scalar.in().equals("number") ? "" : "<" + scalar.in() + ">");
    String out = Js.list(Collections.nCopies(size, scalar.out()));
    return new Codec(variable(name, code), name, code, in, out, scalar.typedArray());
  }

  private Codec array(Layout layout, int stride, @Nullable Integer length) {
    Codec element = of(layout);
    String name = element.name() + "[]";
    String shape = stride + (length == null ? "" : ", " + length);
    String typed = element.typedArray();
    boolean nested = layout.type() instanceof Type.Array;
    String list = "readonly " + (nested ? "(" + element.in() + ")" : element.in()) + "[]";
    String bytes = typed.equals("Int8Array") ? " | Uint8Array" : "";
    return new Codec(
        variable(name, "sg.array(" + element.code() + ", " + shape + ")"),
        name,
        element.signature() + "[" + shape + "]",
        typed.isEmpty() ? list : list + " | " + typed + bytes,
        typed.isEmpty() || layout.type() instanceof Type.Vector ? element.out() + "[]" : typed,
        "");
  }

  private Codec enumeration(Type.Enumeration type) {
    String simple = type.java().simple();
    String name = typeNames.get(type);
    if (name == null) {
      name = scope.claim(simple);
      typeNames.put(type, name);
      Map<String, Integer> values = new LinkedHashMap<>();
      type.constants().forEach(constant -> values.put(constant, values.size()));
      String union =
          IntStream.range(0, values.size()).mapToObj(Integer::toString).collect(joining(" | "));
      source.declaration(
          "", "export type " + name + " = " + (union.isEmpty() ? "never" : union) + ";");
      source.constant("", name, "sg.Fixed<" + Js.object(values) + ">", Js.object(values));
    }
    String code = variable(simple, "sg.enumeration(" + Js.string(simple) + ", " + name + ")");
    return new Codec(code, simple, "sg.i32", name, name, "");
  }

  private Codec struct(Type.Struct struct, Layout layout) {
    List<Codec> parts = layout.parts().stream().map(this::of).toList();
    String bytes = layout.offsets() + " " + parts.stream().map(Codec::signature).toList();
    if (struct.isUnion()) {
      bytes += Lists.map(struct.cases(), Type.Case::member);
    }
    String signature = Digests.of(bytes).substring(0, 12);
    Shape shape = new Shape(struct, signature, layout.size(), layout.arrayStride());
    Codec known = structs.get(shape);
    if (known != null) {
      return known;
    }
    String type = typeNames.get(struct);
    String name = scope.claim(type == null ? struct.name() : type + suffix(layout));
    if (type == null) {
      type = name;
      typeNames.put(struct, type);
      declare(struct, type, parts);
    }
    String arguments = type + ", " + Js.string(struct.name());
    source.constant(
        "Writes and reads the bytes of `" + type + "` in a " + layout.packing() + " buffer.",
        name,
        layout.tail() == null && !struct.isUnion()
            ? "sg.StructCodec<" + arguments + ">"
            : "sg.Codec<" + type + ", " + arguments + ">",
        struct.isUnion() ? unionCode(shape, layout, parts) : structCode(shape, layout, parts));
    Codec codec = new Codec(name, struct.name(), signature, type, type, "");
    structs.put(shape, codec);
    return codec;
  }

  private static String suffix(Layout layout) {
    return switch (layout.packing()) {
      case STORAGE -> "Storage";
      case UNIFORM -> "Uniform";
      case VERTEX -> "Packed";
    };
  }

  private void declare(Type.Struct struct, String name, List<Codec> parts) {
    if (struct.isUnion()) {
      List<String> cases =
          Lists.map(
              struct.cases(),
              each ->
                  "{ kind: "
                      + Js.string(each.name())
                      + (each.member() < 0 ? "" : "; value: " + parts.get(each.member()).in())
                      + " }");
      source.declaration(
          struct.doc(), "export type " + name + " = " + String.join(" | ", cases) + ";");
      return;
    }
    List<String> members = new ArrayList<>();
    for (Type.Member member : struct.members()) {
      String type = parts.get(members.size()).in();
      members.add(Js.comment(member.doc()) + Js.key(member.name()) + ": " + type + ";");
    }
    source.declaration(struct.doc(), Js.declare(name, members));
  }

  private static String unionCode(Shape shape, Layout layout, List<Codec> parts) {
    List<String> cases = new ArrayList<>();
    for (Type.Case each : shape.struct().cases()) {
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("kind", Js.string(each.name()));
      if (each.member() >= 0) {
        fields.put("offset", layout.offsets().get(each.member()));
        fields.put("codec", parts.get(each.member()).code());
      }
      cases.add(Js.object(fields));
    }
    Map<String, Object> fields = describe(shape);
    fields.put("cases", Js.list(cases));
    return "sg.union(" + Js.object(fields) + ")";
  }

  private static Map<String, Object> describe(Shape shape) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", Js.string(shape.struct().name()));
    fields.put("signature", Js.string(shape.signature()));
    fields.put("size", shape.size());
    fields.put("stride", shape.stride());
    return fields;
  }

  private static String structCode(Shape shape, Layout layout, List<Codec> parts) {
    Type.Struct struct = shape.struct();
    Map<String, Integer> offsets = new LinkedHashMap<>();
    Map<String, String> reads = new LinkedHashMap<>();
    StringBuilder writes = new StringBuilder();
    for (int i = 0; i < parts.size(); i++) {
      String member = struct.members().get(i).name();
      int offset = layout.offsets().get(i);
      String place = offset == 0 ? "view, at" : "view, at + " + offset;
      String what = Js.string(struct.name() + "." + member);
      offsets.put(member, offset);
      reads.put(member, parts.get(i).code() + ".get(" + place + ")");
      writes.append(
          "  %s.put(%s, value%s, %s);\n"
              .formatted(parts.get(i).code(), place, Js.access(member), what));
    }
    Map<String, Object> fields = describe(shape);
    fields.put("offsets", Js.object(offsets));
    if (layout.tail() != null) {
      fields.put("leastSize", layout.minBindingSize());
      fields.put("tail", parts.get(parts.size() - 1).code());
    }
    fields.put("put", "(view, at, value) => {\n" + writes + "}");
    fields.put("get", "(view, at) => (" + Js.object(reads) + ")");
    return "sg.struct(" + Js.object(fields) + ")";
  }
}
