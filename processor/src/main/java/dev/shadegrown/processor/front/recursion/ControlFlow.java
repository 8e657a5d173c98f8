package dev.shadegrown.processor.front.recursion;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.JumpTarget;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The bodies of a recursive group, cut into segments at each recursive call. A statement that holds
 * no such call stays whole.
 *
 * <p>Every path through a segment ends in a {@code Return}, or in a {@code Continue} that names a
 * segment or a call site.
 */
final class ControlFlow {
  /** Each merge may nest statements one level deeper, which the targets limit. */
  private static final int MAX_MERGED = 24;

  /** Statements that run with no recursive call between them. */
  static final class Segment {
    final Label label = new Label("segment");
    final Signature owner;
    final List<Stmt> body = new ArrayList<>();

    private Segment(Signature owner) {
      this.owner = owner;
    }

    private Stmt jump() {
      return new Stmt.Continue(label, Span.NONE);
    }
  }

  /** A recursive call, and where its caller goes on. */
  record CallSite(Expr.Call call, Segment next) {}

  /** In the order in which one mostly follows another. */
  final Map<Label, Segment> segments = new LinkedHashMap<>();

  final Map<Signature, Segment> entries = new LinkedHashMap<>();
  final Map<Label, CallSite> sites = new LinkedHashMap<>();

  /** For each type, the variable through which a function hands its result back. */
  final Map<Type, Variable> results = new LinkedHashMap<>();

  /** What stands for each jump out of a statement that was cut. */
  private final Map<JumpTarget, Stmt> jumps = new HashMap<>();

  ControlFlow(List<Function> group) {
    for (Function function : group) {
      Signature signature = function.signature();
      entries.put(signature, add(new Segment(signature)));
      if (signature.result() != Scalar.VOID) {
        results.computeIfAbsent(
            signature.result(), type -> new Variable("result", type, Variable.Kind.VAR));
      }
    }
    for (Function function : group) {
      Signature owner = function.signature();
      Stmt end =
          new Stmt.Return(
              owner.result() == Scalar.VOID ? null : Exprs.zero(owner.result()), Span.NONE);
      cut(owner, function.body(), entry(owner).body, end);
    }
    if (segments.size() <= MAX_MERGED) {
      List.copyOf(segments.values()).forEach(this::merge);
    }
  }

  /** Puts a segment in place of the jump to it, if there is just one and it is in no loop. */
  private void merge(Segment segment) {
    List<Segment> from = new ArrayList<>();
    for (Segment other : segments.values()) {
      Stmts.walk(
          other.body,
          statement -> {
            if (segment.equals(target(statement))) {
              from.add(other);
            }
          });
    }
    if (from.size() != 1 || from.get(0).equals(segment)) {
      return;
    }
    List<Stmt> body = from.get(0).body;
    if (!Stmts.any(
        body,
        outer ->
            outer instanceof Stmt.Loop loop
                && Stmts.any(loop.body(), inner -> segment.equals(target(inner))))) {
      List<Stmt> merged =
          Stmts.flatMap(
              body,
              statement -> segment.equals(target(statement)) ? segment.body : List.of(statement));
      body.clear();
      body.addAll(merged);
      segments.remove(segment.label);
    }
  }

  Segment entry(Signature function) {
    return requireNonNull(entries.get(function));
  }

  Expr result(Type type) {
    return requireNonNull(results.get(type)).read();
  }

  /** The segment that a statement goes on with, or null if it is no such jump. */
  @Nullable Segment target(Stmt statement) {
    return statement instanceof Stmt.Continue jump ? segments.get(jump.target()) : null;
  }

  @Nullable CallSite site(Stmt statement) {
    return statement instanceof Stmt.Continue jump ? sites.get(jump.target()) : null;
  }

  /** Whether all that follows a call is to hand its result back. */
  boolean returnsAtOnce(CallSite site) {
    Set<Expr> copies = new HashSet<>();
    if (site.call().type() != Scalar.VOID) {
      copies.add(result(site.call().type()));
    }
    Set<Segment> seen = new HashSet<>();
    for (Segment at = site.next();
        at != null && seen.add(at);
        at = target(at.body.get(at.body.size() - 1))) {
      for (Stmt statement : at.body) {
        if (statement instanceof Stmt.Return exit) {
          return exit.value() == null || copies.contains(exit.value());
        } else if (statement instanceof Stmt.Declare copy && copies.contains(copy.value())) {
          copies.add(copy.variable().read());
        } else if (statement instanceof Stmt.Assign copy
            && copies.contains(copy.value())
            && copy.place() instanceof Expr.Read read
            && read.variable().kind() == Variable.Kind.VAR) {
          copies.add(read);
        } else if (target(statement) == null) {
          return false;
        }
      }
    }
    return false;
  }

  private Segment add(Segment segment) {
    segments.put(segment.label, segment);
    return segment;
  }

  private boolean recurses(Expr expr) {
    return expr instanceof Expr.Call call && entries.containsKey(call.callee());
  }

  /** Appends statements to {@code start} and to new segments; after the last comes {@code end}. */
  private List<Stmt> cut(Signature owner, List<Stmt> statements, List<Stmt> start, Stmt end) {
    List<Stmt> out = start;
    for (int i = 0; i < statements.size(); i++) {
      Stmt statement = statements.get(i);
      if (!Stmts.anyExpression(List.of(statement), this::recurses)) {
        out.addAll(
            Stmts.flatMap(
                List.of(statement),
                inner -> List.of(jumps.getOrDefault(JumpTarget.of(inner), inner))));
        continue;
      }
      Segment next = new Segment(owner);
      if (statement.blocks().isEmpty()) {
        // A recursive call has effects, so it is a statement's whole value.
        Expr.Call call = (Expr.Call) statement.expressions().get(0);
        Label site = new Label("call");
        sites.put(site, new CallSite(call, next));
        out.add(new Stmt.Continue(site, call.span()));
        if (!(statement instanceof Stmt.Evaluate)) {
          next.body.add(statement.with(List.of(result(call.type())), List.of()));
        }
      } else if (i == statements.size() - 1) {
        cutInside(owner, statement, out, end);
        return start;
      } else {
        cutInside(owner, statement, out, next.jump());
      }
      out = add(next).body;
    }
    if (!Stmts.endsInJump(out)) {
      out.add(end);
    }
    return start;
  }

  private void cutInside(Signature owner, Stmt statement, List<Stmt> out, Stmt end) {
    if (statement instanceof Stmt.Loop loop) {
      Segment test = new Segment(owner);
      Segment update = new Segment(owner);
      jumps.put(JumpTarget.leave(loop.label()), end);
      jumps.put(new JumpTarget(loop.label(), true), update.jump());
      cut(owner, loop.init(), out, test.jump());
      cut(
          owner,
          Rewrites.concat(leaveUnless(loop.condition(), loop), loop.body()),
          test.body,
          update.jump());
      cut(
          owner,
          Rewrites.concat(loop.update(), leaveUnless(loop.repeat(), loop)),
          add(update).body,
          test.jump());
      add(test);
    } else if (statement instanceof Stmt.Block block) {
      jumps.put(JumpTarget.leave(block.label()), end);
      cut(owner, block.body(), out, end);
    } else {
      if (statement instanceof Stmt.Switch choice) {
        jumps.put(JumpTarget.leave(choice.label()), end);
      }
      out.add(Stmts.mapBlocks(statement, arm -> cut(owner, arm, new ArrayList<>(), end)));
    }
  }

  private static List<Stmt> leaveUnless(Expr condition, Stmt.Loop loop) {
    return condition.equals(Exprs.TRUE)
        ? List.of()
        : List.of(Rewrites.when(Exprs.not(condition), new Stmt.Break(loop.label(), Span.NONE)));
  }
}
