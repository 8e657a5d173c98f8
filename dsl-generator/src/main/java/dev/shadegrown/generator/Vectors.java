package dev.shadegrown.generator;

import static dev.shadegrown.generator.Shape.component;
import static dev.shadegrown.generator.Shape.join;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The vector records, with their makers, swizzles and operators. */
final class Vectors {
  private Vectors() {}

  static void declare(Api api) {
    Shape.vectors(Kind.values()).forEach(shape -> declareRecord(api, shape));
    for (Shape shape : Shape.vectors(Kind.values())) {
      makers(api, shape, List.of());
      conversions(api, shape);
      swizzles(api, shape, Shape.COMPONENTS, "");
      components(api, shape);
      comparison(api, shape, "equal", "==");
      comparison(api, shape, "notEqual", "!=");
      if (shape.kind() != Kind.FLOAT) {
        bitwise(api, shape);
      }
      if (shape.kind() != Kind.BOOL) {
        swizzles(api, shape, "rgba", "");
        arithmetic(api, shape);
      }
    }
  }

  static FieldSpec constant(String type, String name, String doc, String value) {
    return FieldSpec.builder(
            Member.type(type), name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc(doc + "\n")
        .initializer(value)
        .build();
  }

  private static void declareRecord(Api api, Shape shape) {
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    TypeSpec.Builder type =
        api.declare(shape.java(), TypeSpec.recordBuilder(shape.java()))
            .addSuperinterface(Serializable.class)
            .addJavadoc(
                "An immutable vector of $L $L: WGSL's {@code $L}.\n\n",
                shape.size(),
                shape.kind().prose,
                shape.wgsl());
    for (int i = 0; i < shape.size(); i++) {
      constructor.addParameter(Member.type(shape.kind().java), component(i));
      type.addJavadoc("@param $L component $L\n", component(i), i);
    }
    type.recordConstructor(constructor.build());
    if (shape.kind() != Kind.BOOL) {
      String all = "new " + shape.java() + "(" + shape.join(", ", "?") + ")";
      type.addField(constant(shape.java(), "ZERO", "All zeros.", all.replace('?', '0')));
      type.addField(constant(shape.java(), "ONE", "All ones.", all.replace('?', '1')));
    }
  }

  /** A maker for each way to split the components among scalars and smaller vectors. */
  private static void makers(Api api, Shape shape, List<Shape> parts) {
    int left = shape.size() - parts.stream().mapToInt(Shape::size).sum();
    for (int size = 1; size <= left; size++) {
      makers(api, shape, Stream.concat(parts.stream(), Stream.of(shape.with(size))).toList());
    }
    if (left > 0 || parts.size() == 1) {
      return;
    }
    List<String> parameters = new ArrayList<>();
    int start = 0;
    for (Shape part : parts) {
      parameters.add(part.java() + " " + Shape.COMPONENTS.substring(start, start + part.size()));
      start += part.size();
    }
    api.maker(
        shape
            .member(
                "{T} {gT}(" + String.join(", ", parameters) + ")",
                "Returns the vector of these components.")
            .op("construct")
            .body(
                "new {T}("
                    + join(parts.size(), ", ", i -> parts.get(i).join(", ", "$" + i + "#"))
                    + ")"));
  }

  private static void conversions(Api api, Shape shape) {
    api.maker(
        shape
            .member("{T} {gT}({S} all)", "Returns the vector with $0 in each component.")
            .op("construct")
            .each("$0"));
    for (Kind from : Kind.values()) {
      if (from == shape.kind()) {
        continue;
      }
      String source = "(" + shape.with(from).java() + " v)";
      String doc = "Converts each component of $0, as a Java cast does.";
      String value = "({S}) $0#";
      if (shape.kind() == Kind.BOOL) {
        doc = "Returns which components of $0 are not zero.";
        value = "$0# != 0";
      } else if (from == Kind.BOOL) {
        doc = "Returns 1 where $0 is true, and 0 elsewhere.";
        value = "$0# ? 1 : 0";
      } else if (from == Kind.UINT && shape.kind() == Kind.FLOAT) {
        value = "(float) Integer.toUnsignedLong($0#)";
      } else if (from == Kind.FLOAT) {
        doc =
            "Rounds each component of $0 towards zero. As in WGSL, and unlike a Java cast, a large"
                + " one stops at the greatest float that fits, and NaN may give anything.";
        value =
            shape.kind() == Kind.INT
                ? "(int) Math.min($0#, 2147483520f)"
                : "(int) Math.min(Math.max((long) $0#, 0), 4294967040L)";
      } else if (shape.kind() != Kind.FLOAT) {
        value = "$0#";
      }
      api.maker(shape.member("{T} {gT}" + source, doc).op("construct").each(value));
      api.method(shape.member("{T} to{T}" + source, doc).op("construct").each(value));
    }
  }

  private static void swizzles(Api api, Shape shape, String letters, String prefix) {
    for (int i = 0; i < shape.size(); i++) {
      String name = prefix + letters.charAt(i);
      Shape result = shape.with(name.length());
      String fields = join(name.length(), ", ", j -> component(letters.indexOf(name.charAt(j))));
      Member member =
          result
              .member("{T} " + name + "(" + shape.java() + " v)", "Returns " + fields + ".")
              .op("swizzle")
              .body(result.isVector() ? "new {T}(" + fields + ")" : fields);
      api.method(member);
      if (name.length() < 4) {
        swizzles(api, shape, letters, name);
      }
    }
  }

  private static void components(Api api, Shape shape) {
    api.method(
        shape
            .member("{S} get({T} v, int index)", "Returns the component at $1, from 0.")
            .op("index")
            .body(choose(shape.size(), Shape::component)));
    for (int chosen = 1; chosen < (1 << shape.size()) - 1; chosen++) {
      replacement(api, shape, chosen);
    }
    api.method(
        shape
            .member("{S}[] toArray({T} v)", "Returns the components in a new array; for host code.")
            .body("new {S}[] {" + shape.join(", ", "$0#") + "}"));
  }

  /** A method such as {@code withXz}, for the components whose bits are set in {@code chosen}. */
  private static void replacement(Api api, Shape shape, int chosen) {
    Shape given = shape.with(Integer.bitCount(chosen));
    StringBuilder name = new StringBuilder();
    List<String> java = new ArrayList<>();
    // Neighbours from one source are one swizzle.
    List<String> runs = new ArrayList<>();
    for (int i = 0; i < shape.size(); i++) {
      boolean replaced = (chosen >> i & 1) != 0;
      String letter = component(replaced ? name.length() : i);
      name.append(replaced ? component(i) : "");
      java.add(!replaced ? letter : given.isVector() ? "$1." + letter + "()" : "$1");
      if (i > 0 && replaced == ((chosen >> (i - 1) & 1) != 0)) {
        runs.add(runs.remove(runs.size() - 1) + letter);
      } else {
        runs.add((replaced ? "($1)." : "($0).") + letter);
      }
    }
    String parts =
        String.join(", ", runs)
            .replace("($1)." + Shape.COMPONENTS.substring(0, given.size()), "$1");
    boolean signed = shape.kind() == Kind.UINT && !given.isVector();
    String capitalised = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    api.method(
        shape
            .member(
                "{T} with" + capitalised + "({T} v, " + given.java() + " value)",
                "Returns a copy whose " + name + " is $1.")
            .templates(
                "{wT}(" + (signed ? parts.replace("$1", "u32($1)") : parts) + ")",
                "{gT}(" + parts + ")")
            .body("new {T}(" + String.join(", ", java) + ")"));
  }

  /** The body that picks one of several fields by {@code $1}. */
  static String choose(int count, IntFunction<String> field) {
    return "return switch ($1) {\n"
        + join(count, "", i -> "  case " + i + " -> " + field.apply(i) + ";\n")
        + "  default -> throw new IndexOutOfBoundsException(\"Index \" + $1 + \" out of bounds"
        + " for length "
        + count
        + "\");\n};";
  }

  private static void arithmetic(Api api, Shape shape) {
    boolean unsigned = shape.kind() == Kind.UINT;
    operator(api, shape, "add", "+", "$0# + $1#");
    operator(api, shape, "sub", "-", "$0# - $1#");
    operator(api, shape, "mul", "*", "$0# * $1#");
    operator(api, shape, "div", "/", unsigned ? "Integer.divideUnsigned($0#, $1#)" : "$0# / $1#");
    operator(
        api, shape, "rem", "%", unsigned ? "Integer.remainderUnsigned($0#, $1#)" : "$0# % $1#");
    if (!unsigned) {
      api.both(
          shape
              .member("{T} negate({T} v)", "Returns $0 with each sign flipped.")
              .op("neg")
              .each("-$0#"));
    }
    comparison(api, shape, "lessThan", "<");
    comparison(api, shape, "lessThanEqual", "<=");
    comparison(api, shape, "greaterThan", ">");
    comparison(api, shape, "greaterThanEqual", ">=");
  }

  private static void operator(Api api, Shape shape, String name, String op, String value) {
    String doc = "Returns $0 {@code " + op + "} $1, for each component.";
    api.both(shape.member("{T} " + name + "({T} a, {T} b)", doc).op(op).each(value));
    api.both(
        shape
            .member("{T} " + name + "({T} a, {S} b)", doc)
            .op(op)
            .each(value.replace("$1#", "$1")));
    api.function(
        shape
            .member("{T} " + name + "({S} a, {T} b)", doc)
            .op(op)
            .each(value.replace("$0#", "$0")));
  }

  private static void comparison(Api api, Shape shape, String name, String op) {
    String doc = "Returns where $0 {@code " + op + "} $1.";
    String value =
        shape.kind() == Kind.UINT
            ? "Integer.compareUnsigned($0#, $1#) " + op + " 0"
            : "$0# " + op + " $1#";
    api.both(shape.member("{B} " + name + "({T} a, {T} b)", doc).op(op).each(value));
    api.both(
        shape
            .member("{B} " + name + "({T} a, {S} b)", doc)
            .op(op)
            .each(value.replace("$1#", "$1")));
  }

  private static void bitwise(Api api, Shape shape) {
    operator(api, shape, "and", "&", "$0# & $1#");
    operator(api, shape, "or", "|", "$0# | $1#");
    String not = shape.kind() == Kind.BOOL ? "!" : "~";
    api.both(
        shape
            .member("{T} not({T} v)", "Returns {@code " + not + "} of each component of $0.")
            .op(not)
            .each(not + "$0#"));
    if (shape.kind() != Kind.BOOL) {
      operator(api, shape, "xor", "^", "$0# ^ $1#");
      operator(api, shape, "shiftLeft", "<<", "$0# << $1#");
      operator(
          api, shape, "shiftRight", ">>", shape.kind() == Kind.UINT ? "$0# >>> $1#" : "$0# >> $1#");
    }
  }
}
