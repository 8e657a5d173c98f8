package dev.shadegrown.processor.lower.target;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.names.Namer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Spells the lengths of local arrays that {@code @Constant}s set. The runtime compiles those in, so
 * its arrays have exactly that length. Portable arrays have a fixed room, and a length past it
 * stops the pipeline from being made.
 */
public final class ArraySizes {
  private ArraySizes() {}

  /** The array types with a {@link Type.Size} that a function makes. */
  public static Set<Type.Array> in(Function function) {
    Set<Type.Array> found = new LinkedHashSet<>();
    if (!Lists.any(function.contents().composites(), ArraySizes::isSized)) {
      return found;
    }
    Stmts.walkExpressions(
        function.body(),
        expr -> {
          for (Type type = expr.type();
              expr instanceof Expr.Construct && type instanceof Type.Array array;
              type = array.element()) {
            if (array.size() != null) {
              found.add(array);
            }
          }
        });
    return found;
  }

  private static boolean isSized(Type type) {
    return type instanceof Type.Array array && (array.size() != null || isSized(array.element()));
  }

  /** For the runtime's WGSL. A length that is empty, or fails its check, still gets one element. */
  public static Map<Object, String> exact(Program program, Map<Variable, String> overrides) {
    Map<Object, String> lengths = new HashMap<>();
    for (Function function : program.functions()) {
      for (Type.Array array : in(function)) {
        Type.Size size = requireNonNull(array.size());
        String count = text(size.count(), overrides, Target.WGSL);
        lengths.put(
            size,
            "select(1, " + count + ", " + count + " > 0 && " + count + " <= " + size.limit() + ")");
      }
    }
    return lengths;
  }

  /** For portable WGSL, which refuses a pipeline whose overrides divide by zero. */
  public static List<Stmt> guard(Function function, Map<Variable, String> overrides) {
    List<Stmt> guards = new ArrayList<>();
    for (Type.Array array : in(function)) {
      String test = fits(array, overrides, Target.WGSL);
      String code = "_ = 1 / i32(" + test + ") /* " + advice(array) + " */";
      guards.add(new Stmt.Evaluate(Rewrites.spell(code, Scalar.VOID), Span.NONE));
    }
    return guards.isEmpty() ? function.body() : Rewrites.concat(guards, function.body());
  }

  /** The condition under which an array has room, in WGSL or for GLSL's preprocessor. */
  public static String fits(Type.Array array, Map<Variable, String> overrides, Target target) {
    return text(requireNonNull(array.size()).count(), overrides, target) + " <= " + array.length();
  }

  public static String advice(Type.Array array) {
    return "a local array has room for " + array.length() + " elements here";
  }

  private static String text(Expr count, Map<Variable, String> overrides, Target target) {
    if (count instanceof Expr.Binary binary) {
      String right = text(binary.right(), overrides, target);
      // WGSL shifts by an unsigned count, which a preprocessor has no name for.
      boolean converts =
          binary.op().shift() && !(binary.right() instanceof Expr.Literal) && target == Target.WGSL;
      return "("
          + text(binary.left(), overrides, target)
          + " "
          + binary.op().symbol()
          + " "
          + (converts ? "u32(" + right + ")" : right)
          + ")";
    }
    return count instanceof Expr.Read read
        ? (target == Target.WGSL ? "" : Namer.OVERRIDE_MACRO_PREFIX)
            + overrides.get(read.variable())
        : String.valueOf(Exprs.intValue(count));
  }
}
