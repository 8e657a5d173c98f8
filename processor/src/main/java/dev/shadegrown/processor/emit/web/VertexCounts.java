package dev.shadegrown.processor.emit.web;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out how many vertices an entry makes from the first array that it indexes with its vertex
 * index, as in {@code CORNERS[index]} or {@code stars[index / 3]}. The page's outline draws them.
 */
final class VertexCounts {
  /** {@code each} vertices in all, or for each element of the buffer {@code of}. */
  record Count(long each, @Nullable String of) {}

  /** The variables that hold the vertex index divided by a constant, and that constant. */
  private final Map<Variable, Long> divisors = new HashMap<>();

  private @Nullable Count count;

  private VertexCounts() {}

  /** The counts that can be told, by the entry's name. */
  static Map<String, Count> of(Program program) {
    Map<String, Count> counts = new TreeMap<>();
    for (Program.Entry entry : program.entries()) {
      VertexCounts search = new VertexCounts();
      entry.decl().parameters().stream()
          .filter(parameter -> parameter.hints().system() == SystemValue.VERTEX_INDEX)
          .forEach(parameter -> search.divisors.put(parameter.variable(), 1L));
      // Callers come after the functions that they call.
      List<Function> functions = program.functions();
      for (int i = functions.size() - 1; i >= 0 && !search.divisors.isEmpty(); i--) {
        Stmts.walk(functions.get(i).body(), search::visit);
      }
      if (search.count != null) {
        counts.put(entry.decl().name(), search.count);
      }
    }
    return counts;
  }

  private void visit(Stmt statement) {
    statement.expressions().forEach(expr -> Exprs.walk(expr, this::visit));
    if (statement instanceof Stmt.Declare declare) {
      follow(declare.variable(), declare.value());
    }
  }

  private void visit(Expr expr) {
    if (expr instanceof Expr.Call call) {
      Signature callee = call.callee();
      for (int i = 0; i < callee.parameters().size(); i++) {
        follow(callee.parameters().get(i), call.operands().get(i));
      }
    } else if (count == null
        && expr instanceof Expr.Index access
        && access.base().type() instanceof Type.Array array) {
      long divisor = divisor(access.index());
      if (divisor > 0 && !array.runtimeSized()) {
        count = new Count(divisor * array.length(), null);
      } else if (divisor > 0 && access.base() instanceof Expr.Read buffer) {
        count = new Count(divisor, buffer.variable().name());
      }
    }
  }

  private void follow(Variable variable, Expr value) {
    long divisor = divisor(value);
    if (divisor > 0) {
      divisors.put(variable, divisor);
    }
  }

  /** What the vertex index is divided by to give this value; 0 if it is no such quotient. */
  private long divisor(Expr expr) {
    if (expr instanceof Expr.Read read) {
      return divisors.getOrDefault(read.variable(), 0L);
    }
    if (expr instanceof Expr.Binary binary && binary.op() == Operator.DIVIDE) {
      Integer by = Exprs.intValue(binary.right());
      return by == null ? 0 : by * divisor(binary.left());
    }
    return expr instanceof Expr.Convert convert ? divisor(convert.operand()) : 0;
  }
}
