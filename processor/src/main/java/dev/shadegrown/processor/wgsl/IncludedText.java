package dev.shadegrown.processor.wgsl;

import dev.shadegrown.internal.WrittenWgsl;
import dev.shadegrown.processor.ir.Lists;
import java.util.List;
import java.util.Set;

/** The declarations of a file of functions, renamed so that they can join generated code. */
public final class IncludedText {
  private final WgslFile file;
  private final String prefix;

  /** Starts each name with {@code sg_}, as no other name does, and then with the class's. */
  public IncludedText(WgslFile file, String className) {
    this.file = file;
    StringBuilder ascii = new StringBuilder("sg_");
    className
        .chars()
        .forEach(
            c ->
                ascii.append(
                    c < 0x80 && Character.isLetterOrDigit(c)
                        ? Character.toString(c)
                        : c == '.' ? "_" : "x" + Integer.toHexString(c)));
    prefix = ascii + "_";
  }

  /** The new name of a declaration; any other word stays. */
  public String name(String word) {
    return file.order.byName.containsKey(word) ? prefix + word : word;
  }

  /** How a type is written with the new names. */
  public String type(WgslType type) {
    if (type instanceof WgslType.Array array) {
      return "array<" + type(array.element()) + ", " + array.length() + ">";
    }
    return type instanceof WgslType.Struct struct ? name(struct.name()) : type.toString();
  }

  /** The text of each declaration that a function reaches. */
  public List<String> declarations(WgslFile.Function function) {
    return Lists.map(
        reached(function),
        declaration ->
            WrittenWgsl.from(file.source().locate(declaration.start))
                + "\n"
                + renamed(declaration).apply(declaration.start, declaration.end));
  }

  /** Throws unless all that a function reaches can be part of a shader written in Java. */
  public void requireSelfContained(WgslFile.Function function) {
    reached(function).forEach(declaration -> check(declaration, function.name()));
  }

  private List<Declaration> reached(WgslFile.Function function) {
    Set<String> names = file.reach(List.of(function.name())).names();
    return Lists.filter(file.parsed.declarations, one -> names.contains(one.name()));
  }

  private void check(Declaration declaration, String root) {
    boolean host =
        declaration.kind == Declaration.Kind.VAR
            ? !declaration.qualifier(0, "").equals("private")
            : declaration.kind == Declaration.Kind.OVERRIDE && declaration.value == null;
    if (host) {
      throw file.source()
          .error(
              declaration.name.start(),
              root
                  + " uses "
                  + declaration.name()
                  + ", which a Java shader cannot give it; make that a parameter, or bind the whole"
                  + " file with @Shader(wgsl = ...)");
    }
    List<Expression> pointers = file.pointersToParts(declaration);
    if (!pointers.isEmpty()) {
      throw file.source().error(pointers.get(0).start(), WrittenWgsl.POINTER_TO_PART_ADVICE);
    }
  }

  private Edits renamed(Declaration declaration) {
    Edits edits = new Edits(file.source());
    edits.adapt(declaration, file, this::name);
    edits.insert(declaration.name.start(), prefix);
    for (Expression.Name name : declaration.uses.names) {
      if (file.order.byName.containsKey(name.text())) {
        edits.insert(name.start(), prefix);
      }
    }
    return edits;
  }
}
