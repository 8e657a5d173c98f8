package dev.shadegrown.processor.lower.optimise;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Library;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Unrolls short loops of constant length. wgpu-native wraps every loop in a 64-bit trip counter,
 * which stops drivers from doing so: a 3 x 3 stencil ran five times slower than written out.
 */
public final class Unrolling {
  private static final int MAX_TRIPS = 64;

  /** In expression nodes, with calls inlined. They bound the driver's compile time. */
  private static final int MAX_LOOP_SIZE = 4_000;

  /** The same where a local array could otherwise not stay in registers. */
  private static final int MAX_TILE_SIZE = 16_000;

  private static final int MAX_GROWTH = 30_000;

  private final Map<Variable, Expr> constants;
  private final CodeSize sizes = new CodeSize(MAX_TILE_SIZE);
  private final Library library;
  private final boolean cooperates;
  private long growth;

  private Unrolling(Program program) {
    library = program.library();
    cooperates =
        Lists.any(
            program.entries(),
            entry ->
                Lists.any(
                    entry.decl().parameters(),
                    it -> it.variable().kind() == Variable.Kind.WORKGROUP));
    constants = new HashMap<>(program.constants());
  }

  public static Program lower(Program program) {
    Unrolling pass = new Unrolling(program);
    return program.mapBodies(
        function -> {
          List<Stmt> body = Stmts.flatMap(function.body(), pass::statement);
          pass.sizes.add(function.signature(), body);
          return body;
        });
  }

  /** Unrolls the loops of one body that is about to join a program. */
  public static List<Stmt> lower(List<Stmt> body, Program program) {
    return Stmts.flatMap(body, new Unrolling(program)::statement);
  }

  private List<Stmt> statement(Stmt statement) {
    if (statement instanceof Stmt.Declare declare
        && declare.variable().kind() == Variable.Kind.LET
        && constant(declare.value()) != null) {
      constants.put(declare.variable(), Exprs.of(requireNonNull(constant(declare.value()))));
    }
    if (!(statement instanceof Stmt.Loop loop)) {
      return List.of(statement);
    }
    List<Integer> values = counterValues(loop);
    long portableSize = values.size() * sizes.of(loop.body());
    int most = portableSize > MAX_LOOP_SIZE && worksOnTile(loop) ? MAX_TILE_SIZE : MAX_LOOP_SIZE;
    boolean everywhere = portableSize <= most;
    long size = everywhere ? portableSize : values.size() * sizes.ofNative(loop.body());
    if (values.isEmpty()
        || size > most
        || growth + size > MAX_GROWTH
        || Stmts.endsInJump(loop.body())
        || Stmts.any(loop.body(), Stmt.Loop.class::isInstance)) {
      return List.of(loop);
    }
    growth += size;
    // The counter stays a variable, so that the targets do not judge dead branches by its value.
    Stmt.Declare start = (Stmt.Declare) loop.init().get(0);
    List<Stmt> result = new ArrayList<>(loop.init());
    for (int value : values) {
      result.add(new Stmt.Assign(start.variable().read(), Exprs.of(value), loop.span()));
      result.addAll(iteration(loop));
    }
    return everywhere ? result : CodeSize.ifNative(library, result, loop);
  }

  /** Whether a loop indexes a local array, in a kernel that also has workgroup memory. */
  private boolean worksOnTile(Stmt.Loop loop) {
    return cooperates
        && Lists.any(
            Rewrites.variables(loop.body()), it -> it.local() && it.type() instanceof Type.Array);
  }

  /**
   * The counter's value in each iteration; none if they are not known, or the loop may end early.
   */
  private List<Integer> counterValues(Stmt.Loop loop) {
    if (!(loop.init().size() == 1
            && loop.init().get(0) instanceof Stmt.Declare start
            && loop.condition() instanceof Expr.Binary test
            && test.op().comparison()
            && test.left().equals(start.variable().read())
            && loop.update().size() == 1
            && loop.update().get(0) instanceof Stmt.Assign update
            && update.place().equals(test.left())
            && update.value() instanceof Expr.Binary change
            && change.left().equals(test.left()))
        || Stmts.any(
            loop.body(),
            inner ->
                (inner instanceof Stmt.Break exit && exit.target().equals(loop.label()))
                    || (inner instanceof Stmt.Assign assign
                        && assign.place().equals(test.left())))) {
      return List.of();
    }
    Integer value = constant(start.value());
    Integer bound = constant(test.right());
    Integer step = constant(change.right());
    List<Integer> values = new ArrayList<>();
    while (value != null && bound != null && step != null && values.size() <= MAX_TRIPS) {
      if (!holds(test.op(), value, bound)) {
        return values;
      }
      values.add(value);
      value = next(change.op(), value, step);
    }
    return List.of();
  }

  private static boolean holds(Operator op, int value, int bound) {
    return switch (op) {
      case LESS -> value < bound;
      case LESS_EQUAL -> value <= bound;
      case GREATER -> value > bound;
      case GREATER_EQUAL -> value >= bound;
      default -> (value == bound) == (op == Operator.EQUAL);
    };
  }

  private static @Nullable Integer next(Operator op, int value, int step) {
    return switch (op) {
      case ADD -> value + step;
      case SUBTRACT -> value - step;
      case MULTIPLY -> value * step;
      case SHIFT_LEFT -> value << step;
      case SHIFT_RIGHT -> value >> step;
      case DIVIDE -> step == 0 ? null : value / step;
      default -> null;
    };
  }

  private @Nullable Integer constant(Expr expr) {
    return expr.type() == Type.Scalar.INT
        ? Exprs.intValue(
            expr instanceof Expr.Read read ? constants.getOrDefault(read.variable(), expr) : expr)
        : null;
  }

  /** A copy of the body, with variables and labels of its own, which a continue leaves. */
  static List<Stmt> iteration(Stmt.Loop loop) {
    Label end = new Label(loop.label().name());
    List<Stmt> body =
        Stmts.flatMap(
            new Rewriter().copying().statements(loop.body()),
            statement ->
                List.of(
                    statement instanceof Stmt.Continue next && next.target().equals(loop.label())
                        ? new Stmt.Break(end, next.span())
                        : statement));
    return Rewrites.breaks(body, end) ? List.of(new Stmt.Block(end, body)) : body;
  }
}
