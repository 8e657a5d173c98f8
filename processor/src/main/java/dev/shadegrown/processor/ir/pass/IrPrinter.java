package dev.shadegrown.processor.ir.pass;

import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Prints IR for people and for tests. Things that share a name are told apart by a number, as in
 * {@code i#2}, and an index that is never checked is written {@code a[!i]}.
 */
public final class IrPrinter {
  private final StringBuilder text = new StringBuilder();
  private final Names functions = new Names();
  private final Names globals = new Names();
  private Names locals = new Names();
  private Names labels = new Names();

  private static final class Names {
    private final Map<Object, String> given = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();

    String of(Object thing, String name) {
      return given.computeIfAbsent(
          thing,
          unused -> {
            int count = counts.merge(name, 1, Integer::sum);
            return count == 1 ? name : name + "#" + count;
          });
    }
  }

  private IrPrinter() {}

  /** The globals that the code uses, and then its functions. */
  public static String print(Program program) {
    IrPrinter printer = new IrPrinter();
    Set<Variable> used = new LinkedHashSet<>();
    program.functions().forEach(function -> used.addAll(Rewrites.variables(function.body())));
    for (Variable global : Lists.filter(used, variable -> !variable.local())) {
      Expr value = program.constants().get(global);
      printer.line(
          0,
          printer.declaration(global) + (value == null ? "" : " = " + printer.expression(value)));
    }
    program.functions().forEach(printer::function);
    return printer.text.toString();
  }

  public static String print(Expr expr) {
    return new IrPrinter().expression(expr);
  }

  public static String print(Type type) {
    if (type instanceof Type.Scalar || type instanceof Type.Handle) {
      return lower(type);
    } else if (type instanceof Type.Vector vector) {
      return print(vector.element()) + vector.size();
    } else if (type instanceof Type.Matrix matrix) {
      return "float" + matrix.columns() + "x" + matrix.rows();
    } else if (type instanceof Type.Array array) {
      return print(array.element()) + (array.runtimeSized() ? "[]" : "[" + array.length() + "]");
    } else if (type instanceof Type.Atomic atomic) {
      return "atomic<" + print(atomic.element()) + ">";
    }
    return type.opaque() ? type.toString() : TypeNames.java(type);
  }

  private void function(Function function) {
    locals = new Names();
    labels = new Names();
    Signature signature = function.signature();
    String parameters = String.join(", ", Lists.map(signature.parameters(), this::declaration));
    String result = signature.result() == Scalar.VOID ? "" : ": " + print(signature.result());
    line(0, "fn " + name(signature) + "(" + parameters + ")" + result + " {");
    if (function.raw() != null) {
      line(1, "raw " + function.raw().wgsl().strip());
    }
    block(1, function.body());
    line(0, "}");
  }

  private void block(int depth, List<Stmt> statements) {
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.If branch) {
        line(depth, "if " + expression(branch.condition()) + " {");
        block(depth + 1, branch.then());
        section(depth, "} else {", branch.otherwise());
      } else if (statement instanceof Stmt.Loop loop) {
        loop(depth, loop);
      } else if (statement instanceof Stmt.Switch choice) {
        line(depth, name(choice.label()) + ": switch " + expression(choice.selector()) + " {");
        for (Stmt.Case arm : choice.cases()) {
          List<String> values = new ArrayList<>(Lists.map(arm.values(), this::expression));
          values.addAll(arm.isDefault() ? List.of("default") : List.of());
          line(depth + 1, "case " + String.join(", ", values) + ":");
          block(depth + 2, arm.body());
        }
      } else if (statement instanceof Stmt.Block block) {
        line(depth, name(block.label()) + ": {");
        block(depth + 1, block.body());
      } else {
        line(depth, simple(statement));
        continue;
      }
      line(depth, "}");
    }
  }

  private void loop(int depth, Stmt.Loop loop) {
    String label = name(loop.label()) + ": ";
    section(depth, label + "init {", loop.init());
    line(
        depth,
        (loop.init().isEmpty() ? label : "} ") + "while " + expression(loop.condition()) + " {");
    block(depth + 1, loop.body());
    section(depth, "} update {", loop.update());
    if (!loop.repeat().equals(Exprs.TRUE)) {
      line(depth + 1, "repeat if " + expression(loop.repeat()));
    }
  }

  private void section(int depth, String header, List<Stmt> statements) {
    if (!statements.isEmpty()) {
      line(depth, header);
      block(depth + 1, statements);
    }
  }

  private String simple(Stmt statement) {
    if (statement instanceof Stmt.Declare declare) {
      return declaration(declare.variable()) + " = " + expression(declare.value());
    } else if (statement instanceof Stmt.Assign assign) {
      return expression(assign.place()) + " = " + expression(assign.value());
    } else if (statement instanceof Stmt.Evaluate evaluate) {
      return expression(evaluate.call());
    } else if (statement instanceof Stmt.Break jump) {
      return "break " + name(jump.target());
    } else if (statement instanceof Stmt.Continue jump) {
      return "continue " + name(jump.target());
    } else if (statement instanceof Stmt.Return exit) {
      return exit.value() == null ? "return" : "return " + expression(exit.value());
    }
    Stmt.Report report = (Stmt.Report) statement;
    String what = report.site().prints() ? "print" : "throw " + report.site().exception();
    return call(what, report.values()) + " if " + expression(report.condition());
  }

  private String expression(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal(literal);
    } else if (expr instanceof Expr.Read read) {
      return name(read.variable());
    } else if (expr instanceof Expr.Field field) {
      boolean exists =
          field.base().type() instanceof Type.Struct struct
              && field.index() < struct.members().size();
      return operand(field.base())
          + "."
          + (exists ? field.member().name() : String.valueOf(field.index()));
    } else if (expr instanceof Expr.Index index) {
      String open = index.check().equals(Check.NONE) ? "[!" : "[";
      return operand(index.base()) + open + expression(index.index()) + "]";
    } else if (expr instanceof Expr.Swizzle swizzle) {
      return operand(swizzle.base()) + "." + swizzle.components();
    } else if (expr instanceof Expr.Length length) {
      return operand(length.array()) + ".length";
    } else if (expr instanceof Expr.Unary unary) {
      return unary.symbol() + operand(unary.operand());
    } else if (expr instanceof Expr.Binary binary) {
      return operand(binary.left()) + " " + binary.op().symbol() + " " + operand(binary.right());
    } else if (expr instanceof Expr.Select select) {
      return operand(select.condition())
          + " ? "
          + operand(select.ifTrue())
          + " : "
          + operand(select.ifFalse());
    } else if (expr instanceof Expr.Call call) {
      return call(name(call.callee()), call.operands());
    } else if (expr instanceof Expr.Apply apply) {
      Builtin builtin = apply.builtin();
      return call(
          builtin.name().isEmpty() ? "`" + builtin.wgsl() + "`" : "@" + builtin.name(),
          apply.operands());
    }
    return call(
        (expr instanceof Expr.Construct ? "new " : "") + print(expr.type()), expr.operands());
  }

  private static String literal(Expr.Literal literal) {
    Type type = literal.type();
    if (type == Scalar.UINT && literal.value() instanceof Integer bits) {
      return Integer.toUnsignedString(bits) + "u";
    }
    boolean plain = type == Scalar.INT || type == Scalar.FLOAT || type == Scalar.BOOL;
    return plain ? literal.value().toString() : print(type) + "(" + literal.value() + ")";
  }

  private String operand(Expr expr) {
    boolean loose = expr instanceof Expr.Binary || expr instanceof Expr.Select;
    return loose ? "(" + expression(expr) + ")" : expression(expr);
  }

  private String call(String name, List<Expr> operands) {
    return name + "(" + String.join(", ", Lists.map(operands, this::expression)) + ")";
  }

  private String declaration(Variable variable) {
    String kind = variable.kind() == Variable.Kind.PARAMETER ? "" : lower(variable.kind()) + " ";
    return kind + name(variable) + ": " + print(variable.type());
  }

  private String name(Variable variable) {
    return (variable.local() ? locals : globals).of(variable, variable.name());
  }

  private String name(Signature signature) {
    return functions.of(signature, signature.name());
  }

  private String name(Label label) {
    return labels.of(label, label.name());
  }

  private static String lower(Object constant) {
    return constant.toString().toLowerCase(Locale.ROOT);
  }

  private void line(int depth, String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }
}
