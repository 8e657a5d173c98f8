package dev.shadegrown.processor.lower.optimise;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.rewrite.DeadFunctions;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Generated;
import dev.shadegrown.processor.layout.Params;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Lets the runtime turn some integer parameters into constants: those that an entry divides by,
 * which a driver then multiplies by, and those that bound loops which it writes out.
 */
public final class Specialisation {
  /** In expression nodes. A longer entry takes too long to compile again. */
  private static final int MAX_SIZE = 3000;

  private final ShaderInterface shader;
  private final Set<Variable> chosen = new LinkedHashSet<>();
  private final Set<Signature> specialised = new HashSet<>();
  private final Set<Signature> gaining = new HashSet<>();

  /** The parameters from which each local is computed. */
  private final Map<Variable, Set<Variable>> sources = new HashMap<>();

  /** Takes the program as the front end gives it. */
  public Specialisation(
      Program source,
      ShaderInterface shader,
      Predicate<Program.Entry> isScheduled,
      InnerLoops inner) {
    this.shader = shader;
    for (Program.Entry entry : source.entries()) {
      if (applies(entry)) {
        List<Function> functions =
            DeadFunctions.remove(source, List.of(entry.signature())).functions();
        choose(entry.signature(), functions, isScheduled.test(entry), inner.bounds(entry));
      }
    }
  }

  /** Of the words that an entry's specialised code has as constants. */
  public List<Integer> offsets(Program.Entry entry) {
    List<Integer> offsets = new ArrayList<>();
    for (Variable param : specialised.contains(entry.signature()) ? chosen : Set.<Variable>of()) {
      offsets.addAll(offsets(param));
    }
    return offsets;
  }

  static boolean applies(Program.Entry entry) {
    return entry.decl().index() != null && !entry.trusted();
  }

  /** The key of a parameter's first word. */
  static int offset(Variable param, ShaderInterface shader) {
    Params params = requireNonNull(shader.params());
    return params.layout().offsets().get(params.members().indexOf(param));
  }

  /** Whether an entry's plain code is faster with constants. */
  public boolean gains(Program.Entry entry) {
    return gaining.contains(entry.signature());
  }

  public Program lower(Program program) {
    if (chosen.isEmpty()) {
      return program;
    }
    Map<Variable, Expr> calls = new HashMap<>();
    List<Function> getters = Lists.map(chosen, param -> getter(param, calls));
    Program rewritten =
        program.mapBodies(
            it ->
                Lists.any(it.contents().globals(), chosen::contains)
                    ? new Rewriter(calls).statements(it.body())
                    : it.body());
    return rewritten.withFunctions(Rewrites.concat(getters, rewritten.functions()));
  }

  /** A function, since WGSL refuses a constant expression that overflows or divides by zero. */
  private Function getter(Variable param, Map<Variable, Expr> calls) {
    Type type = param.type();
    List<Expr> words = Lists.map(offsets(param), Builtins::placeholder);
    Expr all =
        words.size() == 1
            ? words.get(0)
            : new Expr.Construct(new Type.Vector(Scalar.INT, words.size()), words);
    Signature signature = new Signature(param.name(), List.of(), type, false, "", Span.NONE);
    calls.put(param, new Expr.Call(signature, List.of(), Span.NONE));
    return new Function(
        signature,
        List.of(
            Rewrites.when(
                VariantFlags.read(VariantFlag.SPECIALISED),
                new Stmt.Return(Exprs.convert(type, all), Span.NONE)),
            new Stmt.Return(param.read(), Span.NONE)));
  }

  private List<Integer> offsets(Variable param) {
    int first = offset(param, shader);
    int words = param.type() instanceof Type.Vector it ? it.size() : param.type().wide() ? 2 : 1;
    List<Integer> offsets = new ArrayList<>();
    while (offsets.size() < words) {
      offsets.add(first + 4 * offsets.size());
    }
    return offsets;
  }

  private void choose(
      Signature entry, List<Function> functions, boolean scheduled, Set<Variable> innerBounds) {
    Set<Variable> plain = new LinkedHashSet<>(innerBounds);
    Set<Variable> bounds = new LinkedHashSet<>();
    int[] size = {0};
    // Callers first, so that all of a function's arguments are known when it is read.
    for (int i = functions.size() - 1; i >= 0; i--) {
      Stmts.walk(
          functions.get(i).body(),
          statement -> {
            if (statement instanceof Stmt.Declare it && it.variable().kind() == Variable.Kind.LET) {
              flow(it.value(), it.variable());
            } else if (scheduled && statement instanceof Stmt.Loop loop) {
              gather(loop.condition(), bounds);
              loop.init().forEach(first -> first.expressions().forEach(it -> gather(it, bounds)));
            }
            for (Expr whole : statement.expressions()) {
              Exprs.walk(whole, expr -> size[0] += note(expr, plain));
            }
          });
    }
    if (size[0] <= MAX_SIZE && (scheduled || !plain.isEmpty())) {
      chosen.addAll(plain);
      chosen.addAll(bounds);
      specialised.add(entry);
      if (!plain.isEmpty()) {
        gaining.add(entry);
      }
    }
  }

  /** Returns the size of the node itself. */
  private int note(Expr expr, Set<Variable> divisors) {
    if (expr instanceof Expr.Binary binary && binary.op().divides() && isInteger(binary.type())) {
      gather(binary.right(), divisors);
    }
    for (int i = 0; expr instanceof Expr.Call call && i < call.operands().size(); i++) {
      flow(call.operands().get(i), call.callee().parameters().get(i));
    }
    return 1;
  }

  private void flow(Expr value, Variable local) {
    if (isInteger(local.type())) {
      Set<Variable> found = new LinkedHashSet<>(sources.getOrDefault(local, Set.of()));
      gather(value, found);
      sources.put(local, found);
    }
  }

  private void gather(Expr expr, Set<Variable> found) {
    if (expr instanceof Expr.Length length) {
      Generated generated = shader.generated();
      Variable param =
          length.array() instanceof Expr.Index && length.array().type().openDepth() > 0
              ? generated.arrays().rowLengths(length.array())
              : generated.lengths().get(Exprs.root(length.array()));
      found.addAll(param == null ? Set.of() : Set.of(param));
    } else if (expr instanceof Expr.Read read) {
      boolean param = read.variable().kind() == Variable.Kind.PARAM && isInteger(read.type());
      found.addAll(
          param ? Set.of(read.variable()) : sources.getOrDefault(read.variable(), Set.of()));
    } else if (!(expr instanceof Expr.Index)) {
      expr.operands().forEach(operand -> gather(operand, found));
    }
  }

  private static boolean isInteger(Type type) {
    return type == Scalar.LONG || type.scalar() == Scalar.INT || type.scalar() == Scalar.UINT;
  }
}
