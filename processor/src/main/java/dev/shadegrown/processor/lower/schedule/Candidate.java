package dev.shadegrown.processor.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.analyse.item.CountedLoop;
import dev.shadegrown.processor.analyse.item.ItemCode;
import dev.shadegrown.processor.diagnostic.Span;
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
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.reflect.BindEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An entry that schedules can work on: its items only compute, load and store, and its helpers are
 * inlined.
 *
 * @param looping the functions that it still calls and that have loops
 * @param invocations in a workgroup
 */
record Candidate(ItemCode code, Set<Signature> looping, int invocations, Span span) {
  /** Throws an {@link Obstacle} for any other entry. */
  static Candidate of(Program program, Program.Entry entry, Reach reach, ShaderInterface shader) {
    Span span = entry.decl().span();
    refuseEffects(reach, shader, span);
    Variable index = requireNonNull(entry.decl().index());
    List<Variable> axes = new ArrayList<>();
    for (String name : List.of("x", "y", "z").subList(0, entry.decl().indexDimensions())) {
      axes.add(new Variable(name, Scalar.INT, Variable.Kind.LET));
    }
    List<Expr> parts = Lists.map(axes, axis -> Exprs.convert(index.type().scalar(), axis.read()));
    Expr item = axes.size() == 1 ? parts.get(0) : new Expr.Construct(index.type(), parts);
    Map<Signature, Function> functions = program.index();
    List<Stmt> body =
        new Inlining(functions)
            .body(requireNonNull(functions.get(entry.signature())), Map.of(index, item));
    if (CountedLoop.jumpsOut(body)) {
      throw new Obstacle(span, "it returns from inside a loop or a nested branch");
    }
    refusePartialStores(body);
    Set<Signature> looping = calledLoops(body, reach, span);
    List<Integer> size = requireNonNull(shader.entry(entry.decl()).workgroups()).size();
    int invocations = size.get(0) * size.get(1) * size.get(2);
    return new Candidate(
        FlatIndex.split(new ItemCode(body, axes, null)), looping, invocations, span);
  }

  Candidate with(ItemCode other) {
    return new Candidate(other, looping, invocations, span);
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
      if (global.type() instanceof Type.Array rows
          && rows.element() instanceof Type.Array row
          && row.runtimeSized()) {
        throw new Obstacle(span, global.name() + " is an array of arrays");
      }
      // Buffer lowering may hold the one element of such an array that an invocation touches.
      if (global.kind() == Variable.Kind.BINDING
          && global.type() instanceof Type.Array array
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
              && !requireNonNull(Exprs.root(assign.place())).local()
              && !(assign.place() instanceof Expr.Index element
                  && element.base() instanceof Expr.Read)) {
            throw new Obstacle(assign.span(), "it stores into a field, not a whole element");
          }
        });
  }

  /** The calls that are left must keep away from what the entry writes. */
  private static Set<Signature> calledLoops(List<Stmt> body, Reach reach, Span span) {
    Set<Signature> looping = new HashSet<>();
    Set<Signature> touching = new HashSet<>();
    for (Function function : reach.functions()) {
      if (Stmts.any(function.body(), Stmt.Loop.class::isInstance)
          || calls(function.body(), looping)) {
        looping.add(function.signature());
      }
      if (Lists.any(Rewrites.variables(function.body()), reach::writes)
          || calls(function.body(), touching)) {
        touching.add(function.signature());
      }
    }
    if (calls(body, touching)) {
      throw new Obstacle(span, "a helper with several returns uses an array that is written");
    }
    return looping;
  }

  private static boolean calls(List<Stmt> body, Set<Signature> functions) {
    return Stmts.anyExpression(
        body, expr -> expr instanceof Expr.Call call && functions.contains(call.callee()));
  }
}
