package dev.shadegrown.processor.emit.declaration;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.emit.declaration.SourceText.Part;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslSource;
import dev.shadegrown.processor.wgsl.WgslType;
import dev.shadegrown.processor.wgsl.java.JavaNames;
import dev.shadegrown.processor.wgsl.java.JavaSpelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The classes nested in a declaration: one for each struct that it names. */
final class Structs {
  /** A constructor can take a few more. */
  private static final int MOST_COMPONENTS = 120;

  final JavaSpelling spelling;

  /** Those whose members a shader writes, and Java must then assign. */
  final Set<WgslType.Struct> assigned = new HashSet<>();

  /** Of those that are both in a buffer and vertices, the input that each member is. */
  final Map<WgslType.Struct, List<WgslFile.Port>> vertices = new HashMap<>();

  private final Map<WgslType.Struct, String> names = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  Structs(WgslSource source, String outer) {
    spelling = new JavaSpelling(source, this::nameOf);
    taken.add(outer.toLowerCase(Locale.ROOT));
  }

  /** A name for a nested class that hides none, and that differs from the others in any case. */
  String claim(String wanted, String suffix) {
    String stem = JavaNames.type(wanted);
    String name = stem;
    for (int n = 1;
        WgslImport.isLibraryClass(name) || !taken.add(name.toLowerCase(Locale.ROOT));
        n++) {
      name = stem + suffix + (n == 1 ? "" : n);
    }
    return name;
  }

  boolean has(WgslType.Struct struct) {
    return names.containsKey(struct);
  }

  String nameOf(WgslType.Struct struct) {
    if (!names.containsKey(struct)) {
      names.put(struct, claim(struct.name(), "Data"));
      // Spelling the members names the structs among them.
      spelling.memberTypes(struct);
    }
    return requireNonNull(names.get(struct));
  }

  /** Each struct that has been named, in the order of the file. */
  List<String> declarations() {
    return names.keySet().stream()
        .sorted(Comparator.comparingInt(WgslType.Struct::position))
        .map(this::declaration)
        .toList();
  }

  private String declaration(WgslType.Struct struct) {
    List<String> types = spelling.memberTypes(struct);
    List<WgslFile.Port> inputs = vertices.get(struct);
    List<Part> parts = new ArrayList<>();
    for (String name : JavaSpelling.memberNames(struct)) {
      int i = parts.size();
      String location =
          inputs == null
              ? ""
              : spelling.annotation("Location", requireNonNull(inputs.get(i).location()));
      parts.add(new Part(location + types.get(i), name, struct.members().get(i).doc()));
    }
    String size = spelling.size(struct).replace(' ', '\n');
    return assigned.contains(struct) || parts.size() > MOST_COMPONENTS
        ? SourceText.javadoc(struct.doc(), List.of()) + size + mutable(nameOf(struct), parts)
        : SourceText.record(struct.doc(), size, nameOf(struct), parts, List.of());
  }

  private static String mutable(String name, List<Part> parts) {
    List<String> members =
        new ArrayList<>(
            Lists.map(
                parts,
                part -> {
                  int type = part.type().lastIndexOf(' ') + 1;
                  return SourceText.javadoc(part.doc(), List.of())
                      + part.type().substring(0, type)
                      + "public "
                      + part.declaration().substring(type)
                      + ";";
                }));
    if (parts.size() <= MOST_COMPONENTS) {
      List<String> parameters =
          Lists.map(parts, part -> part.declaration().substring(part.type().lastIndexOf(' ') + 1));
      List<String> assignments =
          Lists.map(parts, part -> "this." + part.name() + " = " + part.name() + ";");
      members.add(
          SourceText.call("public " + name, parameters, " ")
              + SourceText.body(List.of(String.join("\n", assignments))));
    }
    return "public static final class " + name + " " + SourceText.body(members);
  }
}
