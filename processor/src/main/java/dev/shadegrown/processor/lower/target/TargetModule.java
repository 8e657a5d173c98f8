package dev.shadegrown.processor.lower.target;

import dev.shadegrown.processor.ir.Contents;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * All that one file of target code declares, in the order of declaration.
 *
 * @param doc the shader's Javadoc
 * @param directives the lines that come before all declarations
 * @param enumConstants those that the code names
 * @param structs each after those that it holds
 * @param linkedStructs those that must have the same name in every stage, declared here or not
 * @param named the names of entries, by signature, and of the variables that the host declares
 * @param reserved the names that the interface has taken
 */
public record TargetModule(
    String doc,
    List<String> directives,
    List<Expr.Literal> enumConstants,
    List<Type.Struct> structs,
    List<Type.Struct> linkedStructs,
    List<Global> globals,
    List<Function> functions,
    Map<?, String> named,
    Set<String> reserved) {
  /** Makes a module, with the enum constants and the structs that its declarations need. */
  public static TargetModule of(
      Program program,
      List<String> directives,
      List<Global> globals,
      List<Type> linked,
      Map<?, String> named,
      Set<String> reserved) {
    Needs shared = new Needs();
    linked.forEach(shared::type);
    Needs needs = new Needs();
    for (Global global : globals) {
      global.declaredTypes().forEach(needs::type);
      if (global.value() != null) {
        Exprs.walk(global.value(), needs::expression);
      }
    }
    program.functions().forEach(needs::function);
    List<Expr.Literal> constants = new ArrayList<>();
    needs.ordinals.forEach(
        (type, ordinals) -> ordinals.forEach(n -> constants.add(new Expr.Literal(type, n))));
    return new TargetModule(
        program.decl().doc(),
        directives,
        constants,
        List.copyOf(needs.structs),
        List.copyOf(shared.structs),
        globals,
        program.functions(),
        named,
        reserved);
  }

  /** The variables outside all functions that a program uses, in order of first use. */
  public static List<Variable> globalsOf(Program program) {
    Set<Variable> used = new LinkedHashSet<>();
    for (Function function : program.functions()) {
      used.addAll(function.contents().globals());
    }
    return new ArrayList<>(used);
  }

  private static final class Needs {
    final Set<Type.Struct> structs = new LinkedHashSet<>();
    final Map<Type, Set<Integer>> ordinals = new LinkedHashMap<>();

    void function(Function function) {
      function.signature().parameters().forEach(parameter -> type(parameter.type()));
      type(function.signature().result());
      Contents contents = function.contents();
      contents.composites().forEach(this::type);
      contents.enumConstants().forEach(this::expression);
      for (Stmt statement : contents.statements()) {
        if (statement instanceof Stmt.Switch choice) {
          choice.cases().forEach(arm -> arm.values().forEach(this::expression));
        }
      }
    }

    void expression(Expr expr) {
      if (expr instanceof Expr.Literal literal && expr.type() instanceof Type.Enumeration type) {
        int ordinal = (Integer) literal.value();
        if (ordinal >= 0 && ordinal < type.constants().size()) {
          ordinals.computeIfAbsent(type, t -> new TreeSet<>()).add(ordinal);
        }
      } else if (!(expr instanceof Expr.Read)) {
        type(expr.type());
      }
    }

    void type(Type type) {
      if (type instanceof Type.Array array) {
        type(array.element());
      } else if (type instanceof Type.Struct struct && !structs.contains(struct)) {
        struct.members().forEach(member -> type(member.type()));
        structs.add(struct);
      }
    }
  }
}
