package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.stores;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.FlatIndex;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.proof.DispatchFormula;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.optimise.CodeSize;
import dev.shadegrown.reflect.BindEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An entry that schedules can work on: its items only compute, load and store, and its helpers are
 * inlined.
 *
 * @param promoted the arrays that each item loads before its loops and stores after them
 * @param looping the functions that it still calls and that have loops
 * @param natural what a dispatch must show not to be negative
 * @param checks those that it keeps, if any
 */
record Candidate(
    ItemCode code,
    List<Variable> promoted,
    Set<Signature> looping,
    List<Expr> natural,
    @Nullable KeptChecks checks,
    Context context) {
  /** What all of an entry's schedules share. */
  record Context(Program program, Program.Entry entry, ShaderInterface shader, CodeSize sizes) {}

  /** Throws an {@link Obstacle} for any other entry. */
  static Candidate of(Context context, Reach reach, @Nullable KeptChecks checks) {
    ShaderDecl.Entry decl = context.entry.decl();
    refuseEffects(reach, context.shader, decl.span());
    Variable index = requireNonNull(decl.index());
    List<Variable> axes = new ArrayList<>();
    for (String name : List.of("x", "y", "z").subList(0, decl.indexDimensions())) {
      axes.add(new Variable(name, Scalar.INT, Variable.Kind.LET));
    }
    List<Expr> parts = Lists.map(axes, axis -> Exprs.convert(index.type().scalar(), axis.read()));
    Expr item = axes.size() == 1 ? parts.get(0) : new Expr.Construct(index.type(), parts);
    Set<Signature> touching =
        reaching(reach, body -> Lists.any(Rewrites.variables(body), reach::writes));
    Predicate<Expr> varies =
        bound ->
            Exprs.dependsOn(bound, reach::writes) || Exprs.any(bound, it -> calls(it, touching));
    List<Stmt> body =
        new Inlining(context.program.index(), varies, checks)
            .body(context.entry.signature(), Map.of(index, item));
    if (CountedLoop.jumpsOut(body)) {
      throw new Obstacle(decl.span(), "it returns from inside a loop or a nested branch");
    } else if (calls(body, touching)) {
      throw new Obstacle(
          decl.span(), "a helper with several returns uses an array that is written");
    }
    refusePartialStores(body);
    Set<Signature> looping = reaching(reach, it -> Stmts.any(it, Stmt.Loop.class::isInstance));
    List<Stmt> named = new ArrayList<>();
    Expr whole = checks == null ? item : let("item", item, named);
    named.addAll(body);
    StridedLoops strided = new StridedLoops();
    ItemCode code =
        strided.lower(
            FlatIndex.split(
                new ItemCode(named, axes, List.of(), context.shader.generated().arrays())));
    List<Variable> promoted = Lists.filter(code.written(), it -> SlotPromotion.applies(code, it));
    ItemCode own = SlotPromotion.promote(code, promoted);
    if (checks != null) {
      if (calls(body, looping) || calls(body, reaching(reach, checks::occurIn))) {
        throw new Obstacle(decl.span(), "a check may fail, and a helper cannot be inlined");
      }
      looping.add(checks.replay);
      own = own.withBody(checks.finish(own.body(), whole));
    }
    return new Candidate(own, promoted, looping, strided.natural, checks, context);
  }

  Candidate with(ItemCode other) {
    return new Candidate(other, promoted, looping, natural, checks, context);
  }

  Span span() {
    return context.entry.decl().span();
  }

  /** In a workgroup. */
  int invocations() {
    List<Integer> size =
        requireNonNull(context.shader.entry(context.entry.decl()).workgroups()).size();
    return size.get(0) * size.get(1) * size.get(2);
  }

  /** Those of a new schedule. */
  Conditions conditions() {
    Conditions conditions =
        new Conditions(
            new DispatchFormula(context.program, context.shader, context.entry.decl()), code);
    natural.forEach(value -> conditions.atLeast(value, Exprs.of(0)));
    return conditions;
  }

  /** Those of a new schedule. */
  Inputs inputs() {
    return new Inputs(
        new Variable("group", Scalar.UINT, Variable.Kind.PARAMETER).read(),
        new Variable("invocation", Scalar.UINT, Variable.Kind.PARAMETER).read(),
        requireNonNull(context.shader.generated().count()).read());
  }

  LoopWriter loops(Conditions conditions) {
    return new LoopWriter(code, conditions, context.sizes);
  }

  private static void refuseEffects(Reach reach, ShaderInterface shader, Span span) {
    if (reach.raw() || !reach.prints().isEmpty()) {
      throw new Obstacle(span, "it prints, or calls @Raw code");
    }
    for (Expr.Apply call : reach.builtins()) {
      if (call.builtin().effects()) {
        throw new Obstacle(call.span(), "it calls " + call.builtin().name());
      }
    }
    for (Variable global : reach.globals().keySet()) {
      if (global.kind() == Variable.Kind.PRIVATE || global.kind() == Variable.Kind.WORKGROUP) {
        throw new Obstacle(span, "it keeps state in " + global.name());
      }
      // Buffer lowering may hold the one element of such an array that an invocation touches.
      if (global.kind() == Variable.Kind.BINDING
          && global.type().flattened() instanceof Type.Array array
          && array.element().mutable()
          && shader.slot(global).entry().access() == BindEntry.BufferAccess.READ_WRITE) {
        throw new Obstacle(span, "the shader changes the objects in " + global.name());
      }
    }
  }

  private static void refusePartialStores(List<Stmt> body) {
    Stmts.walk(
        body,
        statement -> {
          if (statement instanceof Stmt.Assign assign
              && stores(assign)
              && !ItemCode.isElement(assign.place())) {
            throw new Obstacle(assign.span(), "it stores into a field, not a whole element");
          }
        });
  }

  /** The functions that pass a test, or call one that does. */
  private static Set<Signature> reaching(Reach reach, Predicate<List<Stmt>> test) {
    Set<Signature> found = new HashSet<>();
    for (Function function : reach.functions()) {
      if (test.test(function.body()) || calls(function.body(), found)) {
        found.add(function.signature());
      }
    }
    return found;
  }

  private static boolean calls(List<Stmt> body, Set<Signature> functions) {
    return Stmts.anyExpression(body, expr -> calls(expr, functions));
  }

  private static boolean calls(Expr expr, Set<Signature> functions) {
    return expr instanceof Expr.Call call && functions.contains(call.callee());
  }
}
