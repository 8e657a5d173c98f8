package dev.shadegrown.processor.lower.optimise;

import static dev.shadegrown.processor.ir.Exprs.binary;

import dev.shadegrown.internal.Placeholders;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.rewrite.DeadFunctions;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets a {@linkplain Specialisation specialised} pipeline write out a short loop from zero to a
 * parameter, where it lies in another loop. The loop around it takes several turns at a time, which
 * then share what each would load again, such as a point that is compared with many centres.
 * NVIDIA's driver merges equal loads, but moves none out of a loop.
 *
 * <p>The written-out turns come first, and the loop itself runs those that they leave.
 */
public final class InnerLoops {
  /** In expression nodes, of one turn. */
  private static final int MAX_SIZE = 400;

  private static final int OUTER_TURNS = 8;

  private final ShaderInterface shader;
  private final CodeSize sizes = new CodeSize(MAX_SIZE);

  /** The value that each local starts with, or that some call gives it. */
  private final Map<Variable, Expr> firstValues = new HashMap<>();

  private final Set<Signature> calledInLoops = new HashSet<>();

  /** By the counter of each loop that is written out, the parameter that bounds it. */
  private final Map<Variable, Variable> bounds = new HashMap<>();

  /** The functions that have such a loop in no other, or call one that does. */
  private final Set<Signature> holding = new HashSet<>();

  private final Map<Signature, Set<Variable>> byEntry = new HashMap<>();

  public InnerLoops(ShaderInterface shader) {
    this.shader = shader;
  }

  /** The parameters that an entry's loops need as constants. Known after {@link #lower}. */
  public Set<Variable> bounds(Program.Entry entry) {
    return byEntry.getOrDefault(entry.signature(), Set.of());
  }

  public Program lower(Program program) {
    for (Program.Entry entry : Lists.filter(program.entries(), Specialisation::applies)) {
      Set<Variable> own = new LinkedHashSet<>();
      List<Function> reach = DeadFunctions.remove(program, List.of(entry.signature())).functions();
      if (Lists.any(
          reach, it -> Lists.any(it.contents().statements(), Stmt.Loop.class::isInstance))) {
        reach.forEach(function -> sizes.add(function.signature(), function.body()));
        // Callers first, so that a function's arguments are known when it is read.
        for (int i = reach.size() - 1; i >= 0; i--) {
          find(reach.get(i).body(), calledInLoops.contains(reach.get(i).signature()), own);
        }
      }
      byEntry.put(entry.signature(), own);
    }
    return bounds.isEmpty() ? program : program.mapBodies(this::lower);
  }

  private List<Stmt> lower(Function function) {
    if (holds(function.body())) {
      holding.add(function.signature());
    }
    return Stmts.flatMap(function.body(), this::writeOut);
  }

  /** Whether these statements run an inner loop that lies in none of their own loops. */
  private boolean holds(List<Stmt> statements) {
    return Lists.any(
        statements,
        statement ->
            statement instanceof Stmt.Loop loop
                ? boundOf(loop) != null
                : Lists.any(statement.blocks(), this::holds)
                    || Lists.any(statement.expressions(), it -> Exprs.any(it, this::callsHolder)));
  }

  private boolean callsHolder(Expr expr) {
    return expr instanceof Expr.Call call && holding.contains(call.callee());
  }

  private @Nullable Variable boundOf(Stmt.Loop loop) {
    return fits(loop) ? bounds.get(counter(loop)) : null;
  }

  /** Whether each turn of a loop runs to its end, and the next adds one to its counter. */
  private boolean counts(Stmt.Loop loop) {
    return PartialUnrolling.counts(loop, shader)
        && ((Expr.Binary) loop.condition()).op() == Operator.LESS
        && loop.repeat().equals(Exprs.TRUE)
        && !Stmts.any(loop.body(), Stmt.Continue.class::isInstance);
  }

  private void find(List<Stmt> statements, boolean inLoop, Set<Variable> found) {
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Declare declare) {
        firstValues.put(declare.variable(), declare.value());
      }
      statement.expressions().forEach(it -> Exprs.walk(it, part -> noteCall(part, inLoop)));
      for (List<Stmt> block : statement.blocks()) {
        find(block, inLoop || statement instanceof Stmt.Loop, found);
      }
      if (inLoop && statement instanceof Stmt.Loop loop && fits(loop)) {
        Variable bound = parameter(end(loop));
        if (bound != null) {
          bounds.put(counter(loop), bound);
          found.add(bound);
        }
      }
    }
  }

  private void noteCall(Expr expr, boolean inLoop) {
    if (expr instanceof Expr.Call call) {
      for (int i = 0; i < call.operands().size(); i++) {
        firstValues.put(call.callee().parameters().get(i), call.operands().get(i));
      }
      if (inLoop) {
        calledInLoops.add(call.callee());
      }
    }
  }

  private boolean fits(Stmt.Loop loop) {
    return counts(loop)
        && Exprs.of(0).equals(firstValues.get(counter(loop)))
        && !Stmts.any(loop.body(), Stmt.Loop.class::isInstance)
        && sizes.ofNative(loop.body()) <= MAX_SIZE
        && Stmts.anyExpression(loop.body(), it -> isLoad(it, counter(loop)));
  }

  private boolean isLoad(Expr expr, Variable counter) {
    Variable root = expr instanceof Expr.Index ? Exprs.root(expr) : null;
    return root != null
        && LoopInvariance.isReadOnly(root, shader)
        && Exprs.dependsOn(expr, counter::equals);
  }

  /** The parameter whose first word a bound is likely to equal. The written code tests that. */
  private @Nullable Variable parameter(Expr bound) {
    if (bound instanceof Expr.Read read) {
      Expr value = firstValues.get(read.variable());
      return read.variable().kind() == Variable.Kind.PARAM && read.type().scalar() == Scalar.INT
          ? read.variable()
          : value == null ? null : parameter(value);
    }
    // A row's length is a choice between the table of rows and one length for all.
    if (bound instanceof Expr.Select choice) {
      return parameter(choice.ifFalse());
    }
    return bound instanceof Expr.Swizzle part && part.components().equals("x")
        ? parameter(part.operands().get(0))
        : null;
  }

  private List<Stmt> writeOut(Stmt statement) {
    if (!(statement instanceof Stmt.Loop loop && counts(loop))) {
      return List.of(statement);
    }
    Variable bound = boundOf(loop);
    if (bound == null && !holds(loop.body())) {
      return List.of(statement);
    }
    List<Stmt> turn = Rewrites.concat(Unrolling.iteration(loop), loop.update());
    Stmt first = bound == null ? inGroups(loop, turn) : whole(loop, turn, bound);
    List<Stmt> out = new ArrayList<>(loop.init());
    out.add(Rewrites.when(VariantFlags.read(VariantFlag.SPECIALISED), first));
    out.add(like(loop, loop.label(), loop.condition(), loop.body(), loop.update()));
    return out;
  }

  private Stmt whole(Stmt.Loop loop, List<Stmt> turn, Variable bound) {
    int key = Specialisation.offset(bound, shader);
    Expr trips = Builtins.placeholder(key);
    Expr turns = Exprs.convert(Scalar.UINT, trips);
    Expr exact =
        binary(
            Operator.AND,
            binary(Operator.EQUAL, counter(loop).read(), Exprs.of(0)),
            binary(Operator.EQUAL, end(loop), trips));
    Expr few = binary(Operator.LESS_EQUAL, turns, Exprs.unsigned(Placeholders.MAX_TURNS));
    return Rewrites.when(
        binary(Operator.AND, exact, few), PlaceholderLoops.repeat(turns, turn, 0, key, 0, sizes));
  }

  private Stmt inGroups(Stmt.Loop loop, List<Stmt> turn) {
    int margin = OUTER_TURNS - 1;
    Expr safe = Builtins.max(end(loop), Exprs.of(Integer.MIN_VALUE + margin));
    Expr limit = binary(Operator.SUBTRACT, safe, Exprs.of(margin));
    List<Stmt> group =
        PlaceholderLoops.repeat(
            Exprs.unsigned(OUTER_TURNS), turn, OUTER_TURNS, Placeholders.ALWAYS_MOST, 0, sizes);
    Expr enough = binary(Operator.LESS, counter(loop).read(), limit);
    return like(loop, new Label(loop.label().name()), enough, group, List.of());
  }

  private static Stmt like(
      Stmt.Loop loop, Label label, Expr test, List<Stmt> body, List<Stmt> update) {
    return new Stmt.Loop(label, List.of(), test, body, update, Exprs.TRUE, loop.span());
  }

  private static Expr end(Stmt.Loop loop) {
    return loop.condition().operands().get(1);
  }

  private static Variable counter(Stmt.Loop loop) {
    return ((Expr.Read) loop.condition().operands().get(0)).variable();
  }
}
