package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Fingerprint;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.VariableElement;

/**
 * The arrays and mutable objects that a shader copied from statics. {@link StaticWrites} cannot see
 * every change to them, so the runtime compares them with the JVM's.
 */
final class StaticTables {
  /** By the field that holds them: a static, or for an enum's constants their own. */
  private final Map<Element, List<String>> found = new LinkedHashMap<>();

  private final Set<Element> read = new HashSet<>();

  /** Notes those in a static's value, whose run-time parts are the constants {@code leaves}. */
  void add(Frame f, VariableElement field, Shape shape, List<Expr> leaves) {
    String path =
        f.context.workspace.elements().getBinaryName(Classes.owner(field))
            + " "
            + field.getSimpleName();
    if (field.getKind() != ElementKind.ENUM_CONSTANT) {
      read.add(field);
      add(field, path, shape, leaves);
    } else if (shape instanceof Shape.Parts constant) {
      fields(constant)
          .forEach((key, part) -> add(key, path + "." + key.getSimpleName(), part, leaves));
    }
  }

  /** Notes that code reads a field of an enum, whose other fields are the host's to change. */
  void readOfEnum(VariableElement field) {
    read.add(field);
  }

  /** For each, a class's binary name, a path of fields from a static one, and a fingerprint. */
  List<String> descriptions() {
    List<String> all = new ArrayList<>();
    found.forEach((field, tables) -> all.addAll(read.contains(field) ? tables : List.of()));
    return all;
  }

  private void add(Element holder, String path, Shape shape, List<Expr> leaves) {
    if (shape instanceof Shape.Parts object) {
      fields(object)
          .forEach((key, part) -> add(holder, path + "." + key.getSimpleName(), part, leaves));
    } else if (ValueSplitter.moves(shape)) {
      Expr value = leaves.get(((Shape.Leaf) ((Shape.Place) shape).root()).position());
      found.computeIfAbsent(holder, key -> new ArrayList<>()).add(path + " " + fingerprint(value));
    }
  }

  /** Leaves out what a lambda or a local class captured. */
  private static Map<Element, Shape> fields(Shape.Parts object) {
    Map<Element, Shape> fields = new LinkedHashMap<>();
    for (Map.Entry<Object, Shape> part : object.parts().entrySet()) {
      if (part.getKey() instanceof Element field && field.getKind() == ElementKind.FIELD) {
        fields.put(field, part.getValue());
      }
    }
    return fields;
  }

  private static long fingerprint(Expr value) {
    if (value instanceof Expr.Literal literal) {
      return Fingerprint.scalar(literal.value());
    }
    List<Expr> parts = value.operands();
    if (value.type().isUnion()) {
      int member =
          ((Type.Struct) value.type())
              .cases()
              .get(requireNonNull(Exprs.intValue(parts.get(0))))
              .member();
      return member < 0 ? 0 : fingerprint(parts.get(member));
    }
    int count = value.type() instanceof Type.Vector vector ? vector.size() : parts.size();
    long sum = 0;
    for (int i = 0; i < count; i++) {
      // A vector of equal components lists one.
      long part = fingerprint(parts.get(i % parts.size()));
      sum +=
          value.type() instanceof Type.Array
              ? Fingerprint.part(i, part)
              : Fingerprint.part(fieldName(value.type(), i), part);
    }
    return sum;
  }

  private static String fieldName(Type type, int index) {
    if (type instanceof Type.Struct struct) {
      return struct.members().get(index).name();
    }
    return type instanceof Type.Matrix ? "c" + index : "xyzw".substring(index, index + 1);
  }
}
