package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.Port;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.target.ArraySizes;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.target.WorkgroupSizes;
import dev.shadegrown.processor.names.Namer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The lines of a GLSL file that come before its declarations. */
final class Preamble {
  private Preamble() {}

  static List<String> of(
      Program program,
      List<Global> globals,
      EntryInterface entry,
      ShaderInterface shader,
      Dialect dialect) {
    List<String> lines = new ArrayList<>();
    if (dialect.es()) {
      lines.add("precision highp float;");
      lines.add("precision highp int;");
    }
    Set<Variable> declared = new HashSet<>(Lists.map(globals, Global::variable));
    shader
        .overrides()
        .forEach(
            (variable, name) -> {
              boolean sizes = entry.decl().workgroupSizeFrom().contains(variable);
              if (sizes || declared.contains(variable)) {
                lines.add("#ifndef " + macro(name));
                lines.add("#define " + macro(name) + (sizes ? " 1" : " 0"));
                lines.add("#endif");
              }
            });
    Set<Type.Array> sized = new LinkedHashSet<>();
    for (Function function : program.functions()) {
      sized.addAll(ArraySizes.in(function));
    }
    for (Type.Array array : sized) {
      lines.add("#if !(" + ArraySizes.fits(array, shader.overrides(), Target.GLSL) + ")");
      lines.add("#error " + ArraySizes.advice(array));
      lines.add("#endif");
    }
    if (entry.workgroups() != null) {
      List<String> size = WorkgroupSizes.of(entry, shader, Preamble::macro);
      lines.add(
          IntStream.range(0, size.size())
              .filter(axis -> axis == 0 || !size.get(axis).equals("1"))
              .mapToObj(axis -> "local_size_" + "xyz".charAt(axis) + " = " + size.get(axis))
              .collect(Collectors.joining(", ", "layout(", ") in;")));
    }
    if (Lists.any(entry.outputs(), Port::invariant)) {
      lines.add("invariant gl_Position;");
    }
    lines.addAll(definitions(program));
    return lines;
  }

  /** The macro that sets an override. */
  static String macro(String override) {
    return Namer.OVERRIDE_MACRO_PREFIX + override;
  }

  /**
   * The functions that templates bring with them, each on a line of its own above the expression.
   */
  private static Set<String> definitions(Program program) {
    Set<String> definitions = new LinkedHashSet<>();
    for (Function function : program.functions()) {
      for (Expr.Apply call : function.contents().builtins()) {
        if (call.builtin().glsl().contains("\n")) {
          List<String> lines = call.builtin().glsl().lines().toList();
          lines.subList(0, lines.size() - 1).forEach(line -> definitions.add(unfold(line)));
        }
      }
    }
    return definitions;
  }

  private static String unfold(String function) {
    return "\n" + function.replace("; }", ";\n}").replace("{ ", "{\n  ").replace("; ", ";\n  ");
  }
}
